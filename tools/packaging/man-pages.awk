# SPDX-License-Identifier: GPL-2.0
#
# Rewrites a page of the manual for rst2man: a man page's heading, its included
# files in place, and Sphinx's cross-references as text.

function reference(target)
{
	if (sub(/ *<.*/, "", target))
		return "*" target "*"
	sub(/.*\//, "", target)
	if (target ~ /^a4xx-(perf|draw)/)
		return "**" target "**\\ (1)"
	return "*" target ".rst*"
}

function put(line,    target)
{
	while (match(line, /:(doc|ref):`[^`]*`/)) {
		target = substr(line, RSTART + 6, RLENGTH - 7)
		line = substr(line, 1, RSTART - 1) reference(target) substr(line, RSTART + RLENGTH)
	}
	print line
}

function heading(text, mark,    rule)
{
	rule = text
	gsub(/./, mark, rule)
	print rule "\n" text "\n" rule "\n"
}

/^Synopsis$/ && !started {
	started = 1
	heading(name, "=")
	heading(summary, "-")
	print ":Manual section: 1\n:Manual group: a4xx-pmu " version "\n"
}

!started { next }

/^\.\. include:: / {
	file = dir "/" $3
	if ((getline line < file) <= 0) {
		print FILENAME ": cannot read " file > "/dev/stderr"
		exit 1
	}
	do
		put(line)
	while ((getline line < file) > 0)
	close(file)
	next
}

{ put($0) }

END {
	print "\nSee also\n========\n"
	print (name == "a4xx-perf" ? "**perf-stat**" : "**a4xx-perf**") "\\ (1)."
	print "The manual's other pages are in share/doc/a4xx-perf, below the installation's prefix."
}
