#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# What a stranger gets: a build from a clone of HEAD, and the Debian packages. Both must count
# once the clone is gone, on a Debian that has only what the packages ask for.

# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../../lib.sh"
# shellcheck source=selftests/tool/slow/board.sh
. "$(dirname "$0")/board.sh"

# shellcheck disable=SC2016
guest_script='
	set -e
	count() {
		"$1" stat --json -o "$2" -e pc_ia_vertices -M depth_pass_rate -- \
			"${1%perf}draw" --scene overdraw
		rmmod a4xx_pmu
	}
	{
		insmod "$(find clone -name a4xx_pmu.ko)"
		count clone/a4xx-perf clone.json

		DEBIAN_FRONTEND=noninteractive apt-get install -y ./deb/*.deb
		ls /usr/share/man/man1/a4xx-perf-stat.1.gz
		modprobe a4xx_pmu
		count a4xx-perf package.json

		apt-get purge -y a4xx-perf a4xx-pmu-dkms
		find /usr/bin /usr/share /usr/src /usr/lib/modules /var/lib/dkms -maxdepth 4 \
			-name "a4xx[-_]*" >left
		diff /dev/null left
	} >&2
	cat clone.json package.json'

# The packages that ours depend on or recommend
relations() {
	for deb in deb/*.deb; do
		dpkg-deb -f "$deb" Depends
		dpkg-deb -f "$deb" Recommends
	done | tr , '\n' | awk '$1 && $1 !~ /^a4xx/ { print $1 }' | sort -u
}

clone_and_packages_count() {
	kernel=$(with_board kernel_dir 6.12)
	mapfile -t variables <"$kernel/make.env"
	git clone -q "file://$TOP" checkout
	make -s -C checkout deb DEB_ARCH=arm64
	make -s -C checkout modules_install KDIR="$kernel/build" "${variables[@]}" DESTDIR="$PWD/clone"
	expect_eq "$(git -C checkout status --porcelain)" ''
	cp checkout/build/static/arm64/a4xx-{perf,draw} clone/
	mv checkout/build/deb .
	rm -rf checkout
	expect_eq "$(dpkg-deb -f deb/a4xx-perf_*.deb Architecture)" arm64

	# shellcheck disable=SC2046
	disk=$(with_board debian_disk "linux-headers-$(ls "$kernel/modules")" $(relations))
	expect_status 0 "$TOP/selftests/board/run" --no-module --root "$disk" --copy clone --copy deb \
		"$guest_script"
	# Mesa adds a few vertices of its own to the 30000.
	expect_json out 'length == 2 and all(.metrics.depth_pass_rate.value > 0 and
		(.events.pc_ia_vertices.value | . >= 30000 and . <= 30100))'
}

run_tests clone_and_packages_count
