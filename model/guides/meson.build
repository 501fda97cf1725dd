model_sources += files(
  'fighter-art.c',
  'fighter.c',
  'follow.c',
  'guide-drag.c',
  'guide.c',
  'walk.c',
)
