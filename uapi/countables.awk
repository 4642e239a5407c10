# SPDX-License-Identifier: GPL-2.0
#
# Turns linux/a4xx_pmu.h into one line per event, for an includer that defines
#   COUNTABLE(BLOCK, NAME, "name", ABSENT_ON)
# BLOCK and NAME lack their A4XX_PMU_ prefixes. ABSENT_ON is NONE or a chip.

/^enum a4xx_pmu_[a-z]+_(select|event) / {
	split($2, words, "_")
	block = toupper(words[3])
	next
}

/^};/ { block = "" }

block && $1 ~ /^A4XX_PMU_/ {
	name = substr($1, length("A4XX_PMU_") + 1)
	absent_on = $5 == "not" && $6 == "on" ? toupper($7) : "NONE"
	printf "COUNTABLE(%s, %s, \"%s\", %s)\n", block, name, tolower(name), absent_on
}
