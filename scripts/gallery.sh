#!/usr/bin/env bash
# Renders the effects into docs/pictures, and writes docs/gallery.md.
# Given names, such as "rain snow", it renders only those. MOTE names a tool that is already built.
source "$(dirname "$0")/common.sh"

if [[ -z ${MOTE:-} ]]; then
    scripts/build.sh
    MOTE=build/bin/mote
fi
need imagemagick webp

wanted=" $* "
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# film NAME DISSOLVE POSTER ARGUMENTS…
# The last DISSOLVE frames fade into the first, which closes the loop, and it opens at frame POSTER.
film() {
    local name=$1 dissolve=$2 poster=$3 frames frame index count parts=()
    shift 3
    mkdir "$work/$name"
    # Twice the size and then halved, since the tool does not antialias.
    "$MOTE" "$@" --size 1200x800 --out "$work/$name/%04d.png"
    mogrify -scale 50% -alpha off -format ppm "$work/$name"/*.png
    frames=("$work/$name"/*.ppm)
    count=$((${#frames[@]} - dissolve))
    for ((index = 0; index < dissolve; ++index)); do
        composite -blend $((100 * (index + 1) / (dissolve + 1))) \
            "${frames[index]}" "${frames[count + index]}" "${frames[index]}"
    done
    # Each frame is compressed whole: lossy differences leave blocks behind in slow smoke.
    for frame in "${frames[@]:poster:count-poster}" "${frames[@]:0:poster}"; do
        cwebp -quiet -q 66 -m 5 -sharp_yuv "$frame" -o "$frame.webp"
        parts+=(-frame "$frame.webp" +40+0+0+0-b)
    done
    webpmux "${parts[@]}" -loop 0 -o "docs/pictures/$name.webp"
    rm -r "${work:?}/$name"
}

# show NAME DISSOLVE POSTER FLAGS SENTENCE
show() {
    local name=${1,,} arguments
    read -ra arguments <<<"render effects/gallery.particle --system $1/Scene --fps 25 $4"
    if [[ $wanted == "  " || $wanted == *" $name "* ]]; then
        film "$name" "$2" "$3" "${arguments[@]}"
    fi
    cat >>"$work/gallery.md" <<END

## $1

![$1](pictures/$name.webp)

$5

\`\`\`sh
mote ${arguments[*]} --out $name.webp
\`\`\`

<details><summary>effects/$name.particle</summary>

\`\`\`
$(cat "effects/$name.particle")
\`\`\`

</details>
END
}

cat >"$work/gallery.md" <<'END'
# Gallery

<!-- Made by scripts/gallery.sh; edit that instead. -->

Each effect is the first system of its file in [effects](../effects), and uses the materials in
`effects.material`. The scenery is particles too, and is kept apart in
[gallery.particle](../effects/gallery.particle). `effects/source/make.py` makes every texture and mesh.

`scripts/gallery.sh` draws these pictures with the commands shown, at twice the size. It then halves
them, closes most loops with a short dissolve, and compresses them.
END

show Explosion 0 13 "--time 3.2 --eye 0,190,1080 --target 0,185,0 --background 0.07,0.06,0.085" \
    "Twelve members, some of them delayed: a premultiplied flipbook that burns to soot, arms of fire laid by \`rate_over_distance\`, mesh rubble with trails, and soft dust that a \`SpeedCurve\` stalls."
show Campfire 3 20 "--skip 3 --time 5.6 --eye 0,175,420 --target 0,70,0 --background 0.03,0.035,0.06" \
    "Flipbook flames with \`blend\` and a \`ColourCurve\` above 1, and embers that ride \`Wind\` and \`CurlNoise\`."
show Portal 8 20 "--skip 3 --time 5.4 --eye 190,30,590 --target 0,-14,0 --background 0.015,0.012,0.04" \
    "Trails born on a \`MeshSurface\` circle in a \`Vortex\`, a \`SpinCurve\` winds the spirals up, and an \`Attractor\` swallows the motes."
show Fireworks 4 20 "--skip 4.88 --time 8.04 --eye 0,330,1380 --target 0,345,0" \
    "A chain of \`SubEmitter\`s, on birth and on death, hands each shell's colour to its stars and their trails."
show Waterfall 6 10 "--skip 4 --time 6 --eye 80,330,600 --target 0,100,-10 --background 0.03,0.055,0.07" \
    "Stretched foam pours from a \`Line\` and slides over a \`distance_grid\` of the rocks; collisions start spray, and deaths start froth."
show Tornado 8 30 "--skip 5 --time 7.8 --eye 0,70,900 --target 30,205,0" \
    "A \`VectorField\` whirls the funnel round its bent spine, while a \`Vortex\` lifts dust and tumbling planks."
show Rocket 8 44 "--skip 0.2 --time 3.6 --move 400,0,0 --eye 1150,-260,560 --target 640,0,0" \
    "Smoke by \`rate_over_distance\`, sparks with \`inherit_velocity\`, ribbons from the fins, and a \`throttle\` parameter for the flame's rate and colour."
show Sparks 3 10 "--skip 1.6 --time 3.24 --eye 130,130,450 --target 92,60,0 --background 0.025,0.028,0.04" \
    "Trails that bounce off a plane, a capsule and a box, and fork as they die; looping \`rate_key\`s press the work to the wheel."
show Rain 0 0 "--skip 3 --time 4.4 --eye 40,150,540 --target 0,92,0 --background 0.035,0.05,0.08" \
    "Stretched drops die on a plane, a sphere and a box, and start splashes and ripples aligned to the surface; in a game, \`SceneCollider\` does the same."
show Snow 10 20 "--skip 6 --time 8.4 --eye 0,130,720 --target 0,120,0" \
    "Gusty \`Wind\`, \`CurlNoise\` and a \`SpeedLimit\` carry the flakes, which settle on a \`height_field\`."

cp "$work/gallery.md" docs/gallery.md
echo "The gallery is $PWD/docs/gallery.md"
