#!/usr/bin/env bash
# Fails if a Markdown page under the folder links to a file that is not under it: check_links.sh FOLDER
set -euo pipefail
root=$(realpath "$1")
links=0
broken=0
while IFS= read -r -d '' page; do
    # Code is left out, since a C++ lambda looks like a link.
    while read -r link; do
        ((++links))
        target=$(realpath -m "$(dirname "$page")/$link")
        if [[ ! -e $target || $target != "$root"/* ]]; then
            echo "${page#"$root"/} links to $link, which is not installed." >&2
            broken=1
        fi
    done < <(sed -e '/^ *```/,/^ *```/d' -e 's/`[^`]*`//g' "$page" | grep -oP '\]\((?![a-z]+:)\K[^)#]+')
done < <(find "$root" -name '*.md' -print0)
echo "Checked $links links."
((links > 0 && broken == 0))
