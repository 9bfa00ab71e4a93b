#!/usr/bin/env bash
# Sets up whatever is missing, then runs the linters, the type checkers and the tests.
# Needs Python 3.11+ and Node.js 20+. Usage: tests/run.sh [--quick] [arguments for pytest]
set -euo pipefail
cd "$(dirname "$0")/.."
# Debian keeps nginx in /usr/sbin, which only root has on PATH.
export PATH="$PWD/.venv/bin:$PWD/.tools/bin:$PATH:/usr/sbin"
# Many containers set this, and then each of the tests' builds would compile theorylab anew.
unset PYTHONDONTWRITEBYTECODE

QUICK_TESTS=(tests/pycore/{bounds,plots} tests/markup tests/compile/test_features.py
  tests/cli/test_problems.py)
FIREFOX_ESR="https://download.mozilla.org/?product=firefox-esr-latest-ssl&lang=en-US"

has() { command -v "$1" >/dev/null; }
step() { printf '\n== %s\n' "$*"; }
fail() {
  printf 'tests/run.sh: %s\n' "$*" >&2
  exit 1
}
as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }
is_ubuntu() { grep -qsE '^ID(_LIKE)?=.*ubuntu' /etc/os-release; }

# Each argument is PROGRAM:PACKAGE, where PACKAGE is an apt pattern if releases name it differently.
install_programs() {
  local pair missing=()
  for pair; do
    has "${pair%%:*}" || missing+=("${pair#*:}")
  done
  ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

install_packages() {
  has apt-get && { ((EUID == 0)) || has sudo; } ||
    fail "install these Debian packages, or their equivalents, and run this again: $*"
  step "Installing $*"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes "$@"
}

# Ubuntu has these two only as snaps, which cannot read the tests' sites in /tmp.
download_browsers() {
  [[ -x .tools/bin/chromium-headless-shell && -x .tools/bin/firefox-esr ]] && return
  install_programs curl:curl xz:xz-utils
  step "Downloading Chromium and Firefox ESR into .tools"
  local system=linux64
  [[ $(uname -m) == aarch64 ]] && system=linux64-aarch64
  mkdir -p .tools/bin
  playwright install-deps chromium firefox
  PLAYWRIGHT_BROWSERS_PATH="$PWD/.tools" playwright install --only-shell chromium
  ln -sf "$PWD"/.tools/chromium_headless_shell-*/*/*headless?shell .tools/bin/chromium-headless-shell
  curl --fail --silent --show-error --location "$FIREFOX_ESR&os=$system" | tar -xJ -C .tools
  ln -sf ../firefox/firefox .tools/bin/firefox-esr
}

install_browsers() {
  local programs=('WebKitWebDriver:?name(^webkit.*driver$)?not(?virtual)' Xvfb:xvfb nginx:nginx
    pdftotext:poppler-utils git:git)
  if is_ubuntu; then
    download_browsers
  else
    programs+=(chromium-headless-shell:chromium-headless-shell firefox-esr:firefox-esr)
  fi
  install_programs "${programs[@]}"
}

# Only when the lists have changed since the last installation.
install_dependencies() {
  local lists
  lists=$(cat pyproject.toml site_templates/package-lock.json | cksum)
  [[ -d site_templates/node_modules && $(cat .venv/installed 2>/dev/null) == "$lists" ]] && return
  python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
  step "Installing the Python and npm dependencies"
  [[ -x .venv/bin/pip ]] || python3 -m venv .venv
  .venv/bin/pip install --quiet --disable-pip-version-check --editable '.[test]'
  (cd site_templates && npm ci --no-audit --no-fund)
  echo "$lists" >.venv/installed
}

python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || fail "needs Python 3.11 or newer"
has npm || fail "needs Node.js 20 or newer, with npm"
install_dependencies
if [[ ${1-} == --quick ]]; then
  set -- "${QUICK_TESTS[@]}" "${@:2}"
else
  install_browsers
fi

step ruff
ruff check
ruff format --check
step import-linter
lint-imports
step mypy
mypy
step "tsc and biome"
(cd site_templates && npx tsc && npx biome check)
step pytest
# A file stays with one worker, since its tests share sites and browsers. Put in order of their
# number of tests, the slowest files would come last, and leave one worker idle.
pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder "$@"
