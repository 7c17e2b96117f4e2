#!/usr/bin/env bash
# Drives `mote view` with real keys and a real mouse, and reads what it does from its title and its
# file. Run it on a display of 1280x800 with no window manager: view_test.sh MOTE [SCREENSHOT_FOLDER]
set -euo pipefail
folder=$(mktemp -d)
script=$folder/a.particle
cat >"$script" <<'END'
// Two systems.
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
}
particle_system Dot
{
    quota 9000
    emitter Point { emission_rate 60; velocity 0; time_to_live 0.1 }
    affector Collider { position 0 -10 0; kill true }
}
material Plain {}
END
cp "$script" "$folder/original"

"$1" view "$script" 2>"$folder/complaints" &
viewer=$!
trap 'kill -KILL $viewer 2>/dev/null || true; rm -rf "$folder"' EXIT
screenshots=${2:-}

title() { xdotool search --name 'mote view' getwindowname 2>/dev/null || true; }

# Waits for a command to succeed.
eventually() {
    for _ in {1..300}; do
        "$@" && return
        sleep 0.1
    done
    echo "Never true: $*; the title is '$(title)'" >&2
    cat "$script" "$folder/complaints" >&2
    screenshot failure
    exit 1
}
has_title() { [[ $(title) =~ ^$1" - mote view"$ ]]; }
shows() { eventually has_title "$1"; }
# The pause gives the pointer a frame at its new place.
point() { xdotool mousemove "$1" "$2" sleep 0.4; }
click() { point "$1" "$2"; xdotool mousedown 1 sleep 0.4 mouseup 1 sleep 0.4; }
drag() { point "$1" "$2"; xdotool mousedown 1 sleep 0.4; point $(($1 + ($3 - $1) / 2)) $(($2 + ($4 - $2) / 2)); point "$3" "$4"; xdotool mouseup 1 sleep 0.4; }
enter() { xdotool key ctrl+a; xdotool type "$1"; xdotool key Return sleep 1; }
find_attribute() { click 1100 17; enter "$1"; }
screenshot() { [[ -z $screenshots ]] || { sleep 0.5; import -window root "$screenshots/$1.png"; }; }

shows "Jet"
point 560 100
xdotool key space Home
shows "Jet, paused at 0.00 s with 0 live"
xdotool key Right Right Right Right Right Right Right Left
shows "Jet, paused at 0.10 s with 6 live"

# The timeline scrubs both ways.
drag 700 782 880 782
shows "Jet, paused at [45]\.[0-9]+ s with [0-9]{3} live"
drag 600 782 300 782
shows "Jet, paused at 0.00 s with 0 live"
xdotool key Right Right Right
shows "Jet, paused at 0.05 s with 3 live"

# A typed value shows at once, can be undone, and is saved with nothing else changed.
find_attribute emission_rate
drag 1150 90 1200 90
shows "Jet, paused at 0.05 s with [0-9]+ live, modified"
xdotool key ctrl+z
shows "Jet, paused at 0.05 s with 3 live"
xdotool keydown ctrl
click 1150 90
xdotool keyup ctrl
enter 600
shows "Jet, paused at 0.05 s with 30 live, modified"
xdotool key ctrl+s
shows "Jet, paused at 0.05 s with 30 live"
sed 's/emission_rate 60 /emission_rate 600 /' "$folder/original" | cmp - "$script"

# Undo goes back past a save, to a state that can be saved in its turn.
cp "$script" "$folder/saved"
xdotool key ctrl+z
shows "Jet, paused at 0.05 s with 3 live, modified"
xdotool key ctrl+s
shows "Jet, paused at 0.05 s with 3 live"
cmp "$folder/original" "$script"
cp "$folder/saved" "$script"
shows "Jet, paused at 0.05 s with 30 live"

# A curve's key is dragged, and a material is named.
find_attribute key
drag 1266 249 1085 213
screenshot curve
find_attribute material
click 1150 67
enter Plain
xdotool key ctrl+s
eventually grep -Eq 'AlphaCurve \{ key 0 1; key 0\.[45][0-9]* 0\.[5-7][0-9]* \}' "$script"
grep -q '^    material Plain$' "$script"

# The Undo button takes back the last change alone, and saving that removes the word again.
click 955 17
shows "Jet, paused at 0.05 s with 30 live, modified"
xdotool key ctrl+s
shows "Jet, paused at 0.05 s with 30 live"
[[ $(grep -c 'material Plain' "$script") == 1 ]]
grep -Eq 'key 0\.[45]' "$script"

# A colour that is picked keeps its intensity: about half-way down the square is about half of 8.
find_attribute range_s
click 1262 113
screenshot picker
click 1142 195
click 560 100
xdotool key ctrl+s
eventually grep -Eq 'colour_range_start 4\.[0-9]+ [23](\.[0-9]+)? 2\.[0-9]+ 1$' "$script"

# An error on disk leaves the last good version playing.
sed -i 's/emission_rate 600/emission_rate lots/' "$script"
shows "Jet, paused at 0.05 s with 30 live, error"
grep -q "a.particle:7:23: error: 'emission_rate'" "$folder/complaints"
screenshot error
sed -i 's/emission_rate lots/emission_rate 120/' "$script"
shows "Jet, paused at 0.05 s with 6 live"

# The source is dragged under the deadly floor, and the camera is turned.
point 560 100
xdotool key Down Right Right Right
shows "Dot, paused at 0.05 s with 3 live"
drag 560 382 560 700
xdotool key Right Right Right Right Right Right Right Right Right
shows "Dot, paused at 0.20 s with 0 live"
drag 400 100 500 160
screenshot dragged

xdotool key ctrl+q
wait $viewer
