# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# Writes captures as Documentation/captures.rst specifies them. Times are in ms.

# header PASSES [MORE_KEYS]
header() {
	echo '{"format":"a4xx-perf capture","version":1,"chip":"a430","passes":'"$1${2:+,$2}}"
}

# sample KEYS START END COUNTS [MORE_KEYS]
sample() {
	echo "{$1${5:+,$5},\"start_ns\":$(($2 * 1000000)),\"end_ns\":$(($3 * 1000000)),\"enabled\":100,\"counts\":[$4]}"
}

# interval START END COUNTS [MORE_KEYS], and total likewise
interval() {
	sample '"kind":"interval"' "$@"
}

total() {
	sample '"kind":"total"' "$@"
}

# job INDEX PID COMM EXACT START END COUNTS [MORE_KEYS]
job() {
	job_keys="\"kind\":\"job\",\"job\":$1,\"pid\":$2,\"comm\":\"$3\",\"exact\":$4"
	shift 4
	sample "$job_keys" "$@"
}

# A metric "passed": the share of rb_z_pass in it and rb_z_fail, in the file m.json.
write_metrics() {
	cat >m.json <<-'EOF'
		[{"MetricName": "passed", "MetricExpr": "rb_z_pass / (rb_z_pass + rb_z_fail)",
		  "ScaleUnit": "100%", "MetricThreshold": "passed > 0.7"},
		 {"MetricName": "odds", "MetricExpr": "rb_z_pass / rb_z_fail", "ScaleUnit": "100%"},
		 {"MetricName": "rate", "MetricExpr": "rb_z_pass / duration_time"}]
	EOF
}
