# SPDX-License-Identifier: GPL-2.0
#
# Adds up KTAP logs, and fails if a test did.

FNR == 1 || /^# selftests:/ { failed_here = 0 }
/^ok .*# SKIP/ { skipped++; next }
/^ok / { passed++ }

# A script that failed "as a whole" counts only if none of its tests did.
/^not ok / && !(failed_here && /as a whole$/) {
	failed++
	failed_here = 1
	print "# FAILED in " FILENAME ": " $0
}

END {
	printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
	exit failed > 0
}
