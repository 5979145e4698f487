#!/usr/bin/env bash
# Installs the package that `./dev npm` packed into a folder outside the checkout, and tests its
# command against the native program.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD
version=$(node -p 'require("./web/package.json").version')
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir "$work/游戏 1"
cd "$work/游戏 1"
echo '{ "name": "game" }' >package.json
npm install --offline --no-audit --no-fund "$checkout/build/actorfx-$version.tgz"
[[ $(npx --no-install actorfx --version) == "actorfx $version" ]]

# The link that npx runs, without the half second that npx takes to start.
export ACTORFX=$PWD/node_modules/.bin/actorfx ACTORFX_NATIVE=$checkout/build/bin/actorfx
cd "$checkout/tests/npx"
PYTHONPATH=$checkout/tests/cli /usr/bin/python3 -B -m unittest test_npx test_export_glsl
