# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154
#
# The guest's user space: Debian 12's packages, and our programs built against them.
# ARCH is Debian's name: arm64 or armhf.

triplet() {
	case $1 in
	arm64) echo aarch64-linux-gnu ;;
	armhf) echo arm-linux-gnueabihf ;;
	esac
}

# The image is /usr. The initramfs has the rest, and all that changes with the checkout.
build_image() {
	local applet

	# Only the host's own busybox can say which applets there are.
	use_suite bookworm "$(dpkg --print-architecture)"
	unpack_only native busybox-static
	use_suite bookworm "$1"
	unpack_with_dependencies root "${@:2}"

	cp root/usr/bin/busybox .
	for applet in $(native/bin/busybox --list-full); do
		applet=root/usr/${applet#usr/}
		[[ -e $applet || $applet != */*bin/* ]] || ln -sf /usr/bin/busybox "$applet"
	done
	ln -s "es2gears_wayland.$(triplet "$1")" root/usr/bin/es2gears_wayland
	rm -rf root/usr/lib/{modules,firmware} root/usr/local
	ln -s /opt root/usr/local
	ln -s /opt/modules /opt/firmware root/usr/lib/
	mksquashfs root/usr usr.img -quiet -no-progress -all-root -noI -noD -noF -no-xattrs \
		-no-fragments -b 16384
	rm -rf root native
}

image_dir() {
	# shellcheck disable=SC2046
	cached "image-$1" '' build_image "$1" $(package_list guest)
}

# Beside the tree "root", the scripts "cc" and "pkg-config" build against it.
build_sysroot() {
	local root=$PWD/root triplet

	triplet=$(triplet "$1")
	use_suite bookworm "$1"
	unpack_with_dependencies root "${@:2}"
	confine_links "$root"
	printf '#!/bin/sh\nexec clang-19 --target=%s --sysroot=%q %s "$@"\n' "$triplet" "$root" \
		'-fuse-ld=lld -Wno-unused-command-line-argument' >cc
	printf '#!/bin/sh\nPKG_CONFIG_SYSROOT_DIR=%q PKG_CONFIG_LIBDIR=%q exec pkg-config "$@"\n' \
		"$root" "$root/usr/lib/$triplet/pkgconfig:$root/usr/share/pkgconfig" >pkg-config
	chmod +x cc pkg-config
}

sysroot_dir() {
	# shellcheck disable=SC2046
	cached "sysroot-$1" '' build_sysroot "$1" $(package_list sysroot)
}

# cross_make ARCH MAKE_ARGUMENT...
cross_make() {
	local sysroot

	sysroot=$(sysroot_dir "$1")
	make -s -j"$(nproc)" ARCH="${1/armhf/arm}" CC="$sysroot/cc" AR=llvm-ar-19 \
		PKG_CONFIG="$sysroot/pkg-config" KSRC="$ksrc" "${@:2}"
}

# Fills $build/board/ARCH/opt, the guest's /opt and /usr/local.
make_programs() {
	local out=$build/board/$1 program source

	cross_make "$1" -C "$top/tools" O="$out" LDFLAGS=-static
	cross_make "$1" -C "$top/selftests/a4xx" O="$out/selftests" LDFLAGS=-static \
		INSTALL_PATH="$out/opt/kselftest" install
	mkdir -p "$out/opt/bin"
	for program in "$out"/a4xx-*; do
		llvm-strip-19 -g -o "$out/opt/bin/${program##*/}" "$program"
	done
	mkdir -p "$out/opt/lib/a4xx-perf"
	llvm-strip-19 -g -o "$out/opt/lib/a4xx-perf/liba4xx-preload.so" "$out/liba4xx-preload.so"
	ln -sf ../kselftest/a4xx/a4xx-{inject,model} "$out/opt/bin/"
	cp "$board/guest/kselftest" "$out/opt/bin/"
	for source in "$board"/guest/*.c; do
		program=$out/opt/bin/$(basename "$source" .c)
		[ "$program" -nt "$source" ] ||
			"$(sysroot_dir "$1")/cc" -D_GNU_SOURCE -O2 -s -static "$source" -o "$program"
	done
}
