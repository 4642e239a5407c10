#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# What a stranger gets: a build from a clone of HEAD, and the Debian packages.
# Both must count on the virtual board once the clone is gone.

# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=selftests/slow/board.sh
. "$(dirname "$0")/board.sh"

unpack_dkms() {
	use_suite bookworm "$(dpkg --print-architecture)"
	unpack_only root dkms
}

# Debian's dkms, with every tree of its own below the test's directory.
build_with_dkms() {
	local dkms release version trees

	dkms=$(with_board cached dkms '' unpack_dkms)/root/usr/sbin/dkms
	release=$(ls "$kernel/modules")
	version=$(dpkg-deb -f "$1" Version)
	dpkg-deb -x "$1" source
	mkdir -p dkms "modules/$release"
	trees=(--dkmstree "$PWD/dkms" --sourcetree "$PWD/source/usr/src" --installtree "$PWD/modules")

	"$dkms" add "${trees[@]}" "a4xx-pmu/$version"
	env "${variables[@]}" "$dkms" build "${trees[@]}" "a4xx-pmu/$version" -k "$release" \
		-a aarch64 --kernelsourcedir "$kernel/build" --directive STRIP=no ||
		fail "$(cat dkms/a4xx-pmu/*/build/make.log)"
	cp dkms/a4xx-pmu/"$version/$release"/aarch64/module/a4xx_pmu.ko package/
}

# shellcheck disable=SC2016
guest_script='
	set -e
	rm /opt/bin/a4xx-perf /opt/bin/a4xx-draw
	for way in clone package; do
		insmod "$(find "/tmp/$way" -name a4xx_pmu.ko)"
		PATH=/tmp/$way:/tmp/$way/usr/bin:/usr/bin a4xx-perf stat --json -o "$way.json" \
			-e pc_ia_vertices -M depth_pass_rate -- a4xx-draw --scene overdraw >&2
		rmmod a4xx_pmu
	done
	cat clone.json package.json'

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
	dpkg-deb -x deb/a4xx-perf_*.deb package
	ls package/usr/share/man/man1/a4xx-perf-stat.1.gz
	build_with_dkms deb/a4xx-pmu-dkms_*_all.deb

	# Mesa adds a few vertices of its own to the 30000.
	expect_status 0 "$TOP/selftests/board/run" --no-module --copy clone --copy package "$guest_script"
	expect_json out 'length == 2 and all(.metrics.depth_pass_rate.value > 0 and
		(.events.pc_ia_vertices.value | . >= 30000 and . <= 30100))'
}

run_tests clone_and_packages_count
