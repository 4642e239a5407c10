# SPDX-License-Identifier: GPL-2.0
#
# Lists the enumerators of linux/a4xx_pmu.h, for an includer that defines
#   BLOCK(BLOCK, "block")
#   COUNTABLE(BLOCK, NAME, "name")
# BLOCK and NAME lack their A4XX_PMU_ prefixes.

/^enum a4xx_pmu_[a-z]+_(select|event) / {
	split($2, words, "_")
	block = toupper(words[3])
	printf "BLOCK(%s, \"%s\")\n", block, words[3]
	next
}

/^};/ { block = "" }

block && $1 ~ /^A4XX_PMU_/ {
	name = substr($1, length("A4XX_PMU_") + 1)
	printf "COUNTABLE(%s, %s, \"%s\")\n", block, name, tolower(name)
}
