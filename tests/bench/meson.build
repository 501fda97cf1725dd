# Built by `./dev bench`, with the optimised program.
executable('baseline', 'baseline.c', dependencies: io, build_by_default: false)
