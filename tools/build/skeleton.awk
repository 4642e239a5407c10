# SPDX-License-Identifier: GPL-2.0
#
# Keeps bpftool's skeleton from upsetting the linters. sparse cannot read a string
# as long as the object in it, so that goes to the file named by "bytes".

BEGIN { print "/* NOLINTBEGIN */" }

inside {
	inside = !sub(/";$/, "\"")
	print > bytes
	next
}

sub(/"\\$/, "\"\"") {
	print $0 "\n#ifndef __CHECKER__\n#include \"" bytes "\"\n#endif\n;"
	print "\"\\" > bytes
	inside = 1
	next
}

{ print }

END { print "/* NOLINTEND */" }
