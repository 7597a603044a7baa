package document

import (
	"slices"
	"strings"
)

// ownInFormat1 works out Invocation.Own, which format 1 does not store. A user's operation could not then take the name
// of a built-in, so the name alone says whose it was.
func ownInFormat1(op string) bool {
	_, builtin := slices.BinarySearch(format1Builtins, op)
	return !builtin
}

// format1Builtins is every name that the first release gave to scripts, sorted. It is frozen: a built-in that came
// later does not belong here, since a step of that name in a format 1 file ran the user's operation.
var format1Builtins = strings.Fields(`
	add_cone add_cube add_cylinder add_icosphere add_mesh add_plane add_polygon add_prism add_sphere add_text
	add_torus add_uv_sphere align amend apply_transform array assign_material beside bevel bind_key bisect blame
	box_select branches bridge cancel check choose choose_clip clear_parent clip_speed clips clock collapse connect
	console context_menu crease decimate delete deselect difference dissolve dolly drag drag_face draw_circle
	draw_polygon draw_rectangle drop_to_floor duplicate export export_history extrude fill fill_holes flatten flip
	fly fly_back fly_down fly_forward fly_left fly_right fly_speed fly_up frame frame_all go_to_cause go_to_frame
	go_to_step grab_body hide history_starts hull import_file inset intersection join json keep_play knife lights
	lock look look_behind look_down look_from look_up loop_clip loop_cut make_lods make_operation mark_seam math
	measure merge mesh_of mirror move new_scene next_clip next_lod next_mode next_slot open open_example operation
	orbit orient_faces orthographic palette pan pan_down pan_left pan_right pan_up param pause_clip pause_play pick
	pick_loop pitch_down pitch_up place_objects play_clip play_mode project_uvs push_body push_pull quit
	radial_array recover_work redo remove_debris rename repair repeat reset_play reveal revolve rotate save save_as
	scale screenshot scrub select select_all select_box select_clicked select_coplanar select_edges
	select_everything select_faces select_faults select_inverse select_less select_linked select_loop select_mode
	select_more select_ring select_seams select_sharp select_vertices selected selection_centre selection_mode
	separate set_body set_material set_origin set_parent set_transform set_unit show_axes show_back_faces
	show_bodies show_bones show_bounds show_checker show_checks show_edges show_grid show_keys show_materials
	show_normals show_panels show_shadows show_statistics show_uvs simulate skip slide smooth smooth_angle
	smooth_shading smooth_subdivide snap_to snapping soft_selection solidify split_nonmanifold step step_frames
	step_play stop_clip subdivide sweep switch_branch switch_off switch_on tape_measure triangles_to_quads
	triangulate turn_body turn_left turn_right undo union unlock unwrap use_axes use_keymap use_lod use_tool weld
	wireframe xray yaw_left yaw_right zoom zoom_in zoom_out
`)
