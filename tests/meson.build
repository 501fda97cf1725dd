# A test is FOLDER/test-NAME.c. Its folder lists it as FOLDER/NAME, and `./dev test FOLDER-NAME`
# runs it.
unit_tests = []
command_tests = [] # these run the built program

subdir('calibration')
subdir('commands')
subdir('io')
subdir('sprites')
subdir('stage')
subdir('text')

support_sources = files(
  'support/calibrations.c',
  'support/documents.c',
  'support/pictures.c',
  'support/scratch.c',
)

support = declare_dependency(
  link_with: static_library('support', support_sources, dependencies: [io, json]),
  dependencies: [io, json],
)

test_environment = {
  'ASAN_OPTIONS': 'abort_on_error=1',
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'SW_PROGRAM': program.full_path(),
  'SW_SOURCE_ROOT': meson.project_source_root(),
  'UBSAN_OPTIONS': 'halt_on_error=1:abort_on_error=1:print_stacktrace=1',
}

foreach entry : unit_tests + command_tests
  name = entry.replace('/', '-')
  test(name, executable(name, entry.replace('/', '/test-') + '.c', dependencies: support),
    depends: entry in command_tests ? program : [],
    env: test_environment,
    protocol: 'tap',
    timeout: 300,
  )
endforeach
