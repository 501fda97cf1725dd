#pragma once

#include "model/stage-checks/check.h"

/* Each file of this folder ends with the list of its checks. docs/checks.md describes them all. */
extern const SwCheck sw_anim_checks[];
extern const SwCheck sw_camera_checks[];
extern const SwCheck sw_controller_checks[];
extern const SwCheck sw_file_checks[];
extern const SwCheck sw_key_checks[];
extern const SwCheck sw_layer_checks[];
extern const SwCheck sw_look_checks[];
extern const SwCheck sw_motion_checks[];
extern const SwCheck sw_number_checks[];
extern const SwCheck sw_picture_checks[];
extern const SwCheck sw_section_checks[];
extern const SwCheck sw_sprite_checks[];
extern const SwCheck sw_text_checks[];
