# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154
#
# Slow products, kept outside the checkout under a hash of their inputs.

# fingerprint INPUT...: an input is a file's content, a function's text or a word.
fingerprint() {
	local input

	for input; do
		if [[ $input == /* && -f $input ]]; then
			cat "$input"
		else
			declare -f -- "$input" || echo "$input"
		fi
	done | sha256sum | cut -c 1-12
}

# locked FILE COMMAND...: one at a time. The command runs in a subshell.
locked() {
	mkdir -p "${1%/*}"
	(
		flock 9
		"${@:2}" 9>&-
	) 9>"$1"
}

# logged LOG COMMAND...: shows the output only if the command fails, and then ends the script.
logged() {
	local status

	# Tested by "if" or "||", the subshell would ignore "set -e".
	set +e
	(
		set -e
		"${@:2}"
	) >"$1" 2>&1 </dev/null
	status=$?
	set -e
	[ "$status" = 0 ] && return
	tail -n 40 "$1" >&2
	die "$2 failed; all of its output is in $1"
}

fill_cache() {
	local dir=$1

	[ ! -e "$dir/.done" ] || return 0
	say "Preparing ${dir##*/} in $cache"
	rm -rf "$dir"
	mkdir -p "$dir"
	cd "$dir" || exit
	logged "$dir.log" "${@:2}"
	touch "$dir/.done"
}

# cached NAME KEY FUNCTION [ARGUMENT]...: prints the directory that the function filled.
cached() {
	local dir

	dir=$cache/$1-$(fingerprint "$2" "${@:3}")
	[ -e "$dir/.done" ] || locked "$dir.lock" fill_cache "$dir" "${@:3}"
	echo "$dir"
}
