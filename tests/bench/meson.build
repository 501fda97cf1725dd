# Built by `./dev bench`, with the optimised program.
executable('baseline', 'baseline.c', dependencies: io, build_by_default: false)
executable('decode', 'decode.c', dependencies: io, build_by_default: false)
executable('window', 'window.c', '../support/scratch.c', '../support/window.c',
  dependencies: app,
  build_by_default: false,
)
