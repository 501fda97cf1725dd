#!/usr/bin/env bash
# usage: run.sh PROGRAM [ARGUMENT...]
# Runs a Windows program, inside with-wine.sh. What it prints goes by way of files, as the services
# that wine starts for it would hold a pipe open long after it has ended.
printed=$(mktemp)
trap 'rm -f "$printed" "$printed.err"' EXIT
timeout --foreground --kill-after 10 290 wine "$@" >"$printed" 2>"$printed.err"
status=$?
cat "$printed"
cat "$printed.err" >&2
exit $status
