// SPDX-License-Identifier: GPL-2.0
#include <dlfcn.h>
#include <link.h>

#include "preload/symbols.h"
#include "util/base.h"

typedef ElfW(Addr) elf_address;
typedef ElfW(Dyn) elf_dynamic;
typedef ElfW(Sym) elf_symbol;

struct search {
	const char *name;
	bool past_us;
	void *found;
};

static const void *dynamic_table(const elf_dynamic *entry, elf_address base, long tag)
{
	while (entry->d_tag != DT_NULL && entry->d_tag != tag)
		entry++;
	if (entry->d_tag == DT_NULL)
		return NULL;
	/* glibc has added the base already, and musl has not. */
	return (const void *)(entry->d_un.d_ptr + (entry->d_un.d_ptr < base ? base : 0));
}

/* A sanitizer calls dlsym() to set up its own strcmp(). */
static bool is_same(const char *a, const char *b)
{
	for (; *a && *a == *b; b++)
		a++;
	return *a == *b;
}

/* The table has four words of header, a Bloom filter, the buckets, and the chains. */
static void *find_by_gnu_hash(const elf_dynamic *dynamic, elf_address base, const char *name)
{
	const u32 *table = dynamic_table(dynamic, base, DT_GNU_HASH), *buckets, *chains;
	const elf_symbol *symbols = dynamic_table(dynamic, base, DT_SYMTAB);
	const char *names = dynamic_table(dynamic, base, DT_STRTAB);
	u32 hash = 5381;

	if (!table || !table[0] || !symbols || !names)
		return NULL;
	for (const char *at = name; *at; at++)
		hash = hash * 33 + (u8)*at;

	buckets = (const u32 *)((const elf_address *)(table + 4) + table[2]);
	chains = buckets + table[0];
	for (u32 i = buckets[hash % table[0]]; i; i = chains[i - table[1]] & 1 ? 0 : i + 1)
		if (symbols[i].st_shndx != SHN_UNDEF && is_same(names + symbols[i].st_name, name))
			return (void *)(base + symbols[i].st_value);
	return NULL;
}

static int search_object(struct dl_phdr_info *object, size_t size, void *data)
{
	struct search *search = data;
	bool is_us = false;

	for (size_t i = 0; i < object->dlpi_phnum; i++) {
		elf_address start = object->dlpi_addr + object->dlpi_phdr[i].p_vaddr;
		u32 type = object->dlpi_phdr[i].p_type;

		if (type == PT_DYNAMIC && search->past_us)
			search->found = find_by_gnu_hash((const void *)start, object->dlpi_addr,
							 search->name);
		is_us |= type == PT_LOAD &&
			 (elf_address)search_object - start < object->dlpi_phdr[i].p_memsz;
	}
	search->past_us |= is_us;
	return !!search->found;
}

/* Not inlined, since a caller with a variable whose address is taken cannot end in a jump. */
__attribute__((noinline)) void *symbols__find_next(void **cache, const char *name)
{
	struct search search = { name };

	dl_iterate_phdr(search_object, &search);
	__atomic_store_n(cache, search.found, __ATOMIC_RELAXED);
	return search.found;
}

/* A library that a plug-in brought along is outside RTLD_NEXT's reach. */
void *symbols__linked(const char *name)
{
	static const char *const libraries[] = { "libEGL.so.1", "libGLESv2.so.2", "libGL.so.1",
						 "libOpenGL.so.0", "libGLESv1_CM.so.1" };
	static void *next;
	void *(*look_up)(void *handle, const char *symbol) = symbols__next(&next, "dlsym");
	void *found = look_up(RTLD_NEXT, name);

	for (size_t i = 0; i < ARRAY_SIZE(libraries) && !found; i++) {
		void *library = dlopen(libraries[i], RTLD_LAZY | RTLD_NOLOAD);

		/* It stays open if it has the function, so that the address stays good. */
		found = library ? look_up(library, name) : NULL;
		if (library && !found)
			dlclose(library);
	}
	dlerror();
	return found;
}

void *symbols__from_egl(const char *name)
{
	void *(*look_up)(const char *symbol) = symbols__linked("eglGetProcAddress");

	return look_up ? look_up(name) : NULL;
}
