#compdef scorp
# Generated from the command line by: go test ./app -run Current -update
local -a flags
case $words[2] in
  keys) flags=() ;;
  plugin) flags=() ;;
  bench) flags=('--seconds[How long to run.]:value:_files' '--size[The size of the picture.]:value:_files' '--json[Print JSON.]') ;;
  ops) flags=('--json[Print JSON.]' '--check[Try your own operations on many meshes and selections, and fail if one misbehaves.]') ;;
  recover) flags=('--list[List the work that can be recovered.]' '--output[Where to write it, a .scorp file, which keeps the history, or a model. The default is the next free recovered.scorp.]:value:_files' '--discard[Throw it away.]') ;;
  render) flags=('--output[The picture to write.]:value:_files' '--size[Its size.]:value:_files' '--clear[Leave the background clear, with no floor or grid.]' '--animation[The clip to pose it by, or a file that holds one; its first if only --frame is given.]:value:_files' '--frame[The frame of that clip, from 0.]:value:_files' '--sequence[Write every frame of the clip, from --frame on, as OUT0000.png and so on.]' '--turntable[Write N pictures likewise, going once round the model; with --sequence, the clip plays meanwhile.]:value:_files') ;;
  convert) flags=('--encoding[For STL and PLY, binary, text or big-endian.]:value:_files' '--animation[Add the clips of this file too. It may be given again.]:value:_files' '--define[Give a parameter of the document another value.]:value:_files' '--unit[What the inputs numbers are in, um, mm, cm, m, in or ft.]:value:_files' '--visible[Leave out hidden objects.]' '--each[Write a file for each object, with its name after the outputs.]') ;;
  check) flags=('--json[Print JSON.]' '--wall[The thinnest wall that prints, in the models numbers. The default is 0.8 mm, if it has a unit.]:value:_files' '--overhang[Fail on a steeper overhang. Without it, those past 45 degrees are only listed.]:value:_files' '--apart[Fail on objects that overlap. Without it, they are only listed.]' '--bed[Fail on whatever leaves the build volume of the configs printer.]') ;;
  info) flags=('--json[Print JSON.]' '--animation[The clip to pose it by, or a file that holds one; its first if only --frame is given.]:value:_files' '--frame[The frame of that clip, from 0.]:value:_files') ;;
  run) flags=('--code[Run this in place of a file.]:value:_files' '--define[A value for param("NAME") to read.]:value:_files') ;;
  *) flags=('--size[The size of the window.]:value:_files' '--no-panels[Give the whole window to the viewport.]' '--frames[Draw this many frames, and quit.]:value:_files' '--error-box[Show a fatal error in a message box too, as suits a start from a menu.]') ;;
esac
_arguments $flags '--help[Show context-sensitive help.]' '--config[Use this config in place of your own.]:value:_files' '--gpu[Use the graphics device whose name contains this.]:value:_files' '--validate[Turn on Vulkans validation, and fail if it reports anything.]' '--cpuprofile[Write a Go CPU profile.]:value:_files' '--version[Print the version.]' \
  '1: :{_alternative "commands:command:(window run info check convert render recover ops bench plugin keys)" files:file:_files}' '*:file:_files'
