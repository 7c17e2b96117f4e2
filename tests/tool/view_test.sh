#!/usr/bin/env bash
# Drives `mote view` with real keys and a real mouse, and reads what it does from its title and its
# file. Run it on a display of 1280x800 that has no window manager, and that does not reset when its
# last window closes: view_test.sh MOTE [SCREENSHOT_FOLDER]
# The viewer takes events strictly in order, so nothing here waits for a fixed time.
set -euo pipefail
mote=$1
screenshots=${2:-}
folder=$(mktemp -d)
script=$folder/a.particle
viewer=
trap 'kill -KILL $viewer 2>/dev/null || true; rm -rf "$folder"' EXIT
cp "$(dirname "$0")"/../../effects/textures/{flake,ring}.png "$folder"
cat >"$script" <<'END'
// Three systems.
particle_system Jet
{
    quota 9000
    emitter Point
    {
        emission_rate 60   // one in each step
        time_to_live  9
        velocity      50
        colour_range_start 8 4 2 1
    }
    affector AlphaCurve { key 0 1; key 1 0 }
    // It does nothing yet.
    affector Code { on_step { cell = 0 } }
}
particle_system Dot
{
    quota 9000
    parameter aim { default 60 0 0 }
    emitter Point { emission_rate 60; velocity 0; time_to_live 0.1 }
    affector Collider { position -60 -10 0; kill true }
    member Drop {}
}
particle_system Drop
{
    emitter Point { position 0 40 0; direction 0 -1 0; velocity 600; time_to_live 0.15; duration -1; emission_rate 5 }
    affector SceneCollider { kill true }
}
material Plain {}
END
cp "$script" "$folder/original"

start() {
    "$mote" view "$script" "$@" 2>"$folder/complaints" &
    viewer=$!
}
title() { xdotool search --name 'mote view' getwindowname 2>/dev/null || true; }

# Waits for a command to succeed.
eventually() {
    for _ in {1..600}; do
        "$@" && return
        sleep 0.05
    done
    echo "Never true: $*; the title is '$(title)'" >&2
    cat "$script" "$folder/complaints" >&2
    screenshot failure
    exit 1
}
has_title() { [[ $(title) =~ ^$1" - mote view"$ ]]; }
shows() { eventually has_title "$1"; }
press() { xdotool key "$@"; }
click() { xdotool mousemove "$1" "$2" click "${3:-1}"; }
# The key gives the pointer a frame on its way.
drag() {
    xdotool mousemove "$1" "$2" mousedown 1 mousemove $((($1 + $3) / 2)) $((($2 + $4) / 2)) key F9 \
        mousemove "$3" "$4" key F9 mouseup 1
}
write() { xdotool type -- "$1"; }
# The file holds text that matches, in which a line break may be written as \n.
holds() { grep -Pzq "$1" "$script" 2>/dev/null; }
saves() { press ctrl+s; eventually holds "$1"; }
is_original() { cmp -s "$folder/original" "$script"; }
restore() {
    cp "$folder/original" "$script"
    sed -i 's/emission_rate 60 /emission_rate 180 /' "$script"
    shows "Jet, paused at 0.05 s with 9 live"
    cp "$folder/original" "$script"
    shows "$rest"
}
screenshot() { [[ -z $screenshots ]] || { sleep 1; import -window root "$screenshots/$1.png"; }; }

start
shows "Jet"
xdotool mousemove 560 100
press space Home
shows "Jet, paused at 0.00 s with 0 live"
press Right Right Right Right Right Right Right Left
shows "Jet, paused at 0.10 s with 6 live"

# The timeline scrubs both ways.
drag 600 782 770 782
shows "Jet, paused at [4-9]\.[0-9]+ s with [0-9]{3} live"
drag 600 782 300 782
shows "Jet, paused at 0.00 s with 0 live"
press Right Right Right
rest="Jet, paused at 0.05 s with 3 live"
shows "$rest"

# A dragged value is one step to undo. A typed one is saved with nothing else changed.
click 80 107
drag 1150 227 1250 227
shows "Jet, paused at 0.05 s with [4-9] live, modified"
press ctrl+z
shows "$rest"
xdotool keydown ctrl mousemove 1120 227 click 1 keyup ctrl
press ctrl+a 6 0 0 Return
shows "Jet, paused at 0.05 s with 30 live, modified"
press ctrl+s
shows "Jet, paused at 0.05 s with 30 live"
sed 's/emission_rate 60 /emission_rate 600 /' "$folder/original" | cmp - "$script"

# Undo and redo go past a save, by keys and by buttons.
press ctrl+z
shows "$rest, modified"
press ctrl+y
shows "Jet, paused at 0.05 s with 30 live"
click 114 19
shows "$rest, modified"
click 160 19
shows "Jet, paused at 0.05 s with 30 live"
press ctrl+z ctrl+s
eventually is_original

# An emitter is moved and aimed by its handles.
drag 414 340 414 280
drag 515 340 515 240
screenshot handles
saves 'position +0 [1-9][0-9.]* 0\n +direction +0\.[67]\d* 0\.[67]'

# A colour that is picked keeps its intensity: about half-way down the square is about half of 8.
click 1231 494
screenshot picker
click 1110 590
click 560 100
saves 'colour_range_start [345]\.\d+ '

# A value becomes an expression.
click 950 227 3
click 1000 244
click 1200 252
write '*2'
shows "Jet, paused at 0.05 s with 6 live, modified"
saves 'emission_rate = 60\*2   // one in each step'
click 560 100
restore

# A key is dragged in the large plot.
click 80 126
click 1238 144
drag 878 707 593 588
screenshot curve
saves 'AlphaCurve \{ key 0 1; key 0\.[45]\d* 0\.[5-7]\d* \}'
click 861 446

# Code with an error leaves the effect playing, and is applied once the attribute that it needs is added.
click 80 145
click 1100 300
write '+heat'
shows "$rest, error"
screenshot code
click 239 85
click 270 169
click 420 205
write heat
press Return
saves 'on_step \{ cell = 0\+heat \} \}\n    attribute heat\n'
restore

# Blocks are switched off, reordered with their comments, added and removed.
click 20 107
shows "Jet, paused at 0.0[0-9] s with 0 live, modified"
saves '\n    abstract emitter Point\n'
click 20 107
drag 100 145 100 126
saves '    }\n    // It does nothing yet.\n    affector Code .*\n    affector AlphaCurve'
click 239 85
click 270 101
click 380 101
screenshot added
saves '    }\n    emitter Box\n    \{\n        direction 0 1 0\n'
press Delete
shows "$rest, modified"
drag 100 126 100 145
press ctrl+s
eventually is_original

# A material and a texture are picked from their previews.
click 100 85
click 1160 298
click 990 170
screenshot materials
saves '\n    material Plain\n'
click 945 88
click 990 170
screenshot textures
saves '\nmaterial Plain \{.*texture ring.png'
click 560 100
restore

# The search finds an attribute in any block.
click 1100 56
write 'to_l'
screenshot search
drag 1130 109 1230 109
saves 'time_to_live  1\d\.'

# An error on disk leaves the last good version playing, and the unsaved change is merged.
click 560 100
press ctrl+z
shows "$rest, modified"
sed -i 's/emission_rate 60 /emission_rate lots /' "$script"
shows "$rest, modified, error"
eventually grep -q "a.particle:7:23: error: 'emission_rate'" "$folder/complaints"
screenshot error
sed -i 's/emission_rate lots/emission_rate 120/' "$script"
shows "Jet, paused at 0.05 s with 6 live, modified"
saves 'emission_rate 120 .*\n +time_to_live  9\n'

# The floor stops the drops, and the burst button adds particles.
press Down Right Right Right Right Right
shows "Dot, paused at 0.08 s with 10 live"
click 282 19
shows "Dot, paused at 0.08 s with 5 live"
click 520 19
shows "Dot, paused at 0.10 s with 5[56] live"
screenshot floor

# A system is muted, and another is solo. Neither changes the script.
press Home
click 193 232
shows "Dot, paused at 0.00 s with 0 live, 1 hidden"
click 193 127
shows "Dot, paused at 0.00 s with 0 live, 2 hidden"
click 216 232
shows "Dot, paused at 0.00 s with 0 live, 1 hidden"

# A vector parameter and a collider are dragged.
drag 823 463 823 300
click 185 77
saves 'aim \{ default 60 [34]\d[.\d]* '
drag 334 502 334 560
saves 'Collider \{ position -60 -2\d'

# The source is dragged under the deadly collider. Then it swings, and the camera is turned.
press Right Right Right
shows "Dot, paused at 0.05 s with 8 live, 1 hidden"
drag 578 463 578 700
press Right Right Right Right Right Right Right Right Right
shows "Dot, paused at 0.20 s with 0 live, 1 hidden"
click 441 19
click 362 19
drag 400 100 500 160
click 397 19
screenshot scene
press ctrl+q
wait $viewer

# A file that does not exist starts from a template, and closing offers to save it.
script=$folder/new.particle
start
shows "No effect"
screenshot templates
click 497 270
shows "new, modified"
[[ ! -e $script ]]
press ctrl+q
screenshot closing
click 520 410
eventually holds 'particle_system new/Embers'
wait $viewer
"$mote" check --strict "$script"

# On the GPU it steps both ways, takes bursts and edits, and shows the same counts.
script=$folder/a.particle
cp "$folder/original" "$script"
start --device gpu
shows "Jet"
xdotool mousemove 560 100
press space Home Right Right Right Right Left
shows "$rest"
restore
click 520 19
shows "Jet, paused at 0.07 s with 54 live"
screenshot gpu
press ctrl+q
wait $viewer
[[ ! -s $folder/complaints ]]
