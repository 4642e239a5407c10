/* SPDX-License-Identifier: GPL-2.0 */
/* Types, macros and allocation that every file uses. */
#ifndef A4XX_UTIL_BASE_H
#define A4XX_UTIL_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int64_t s64;

#define NSEC_PER_USEC UINT64_C(1000)
#define NSEC_PER_MSEC UINT64_C(1000000)
#define NSEC_PER_SEC UINT64_C(1000000000)

#ifndef ARRAY_SIZE
#define ARRAY_SIZE(array) (sizeof(array) / sizeof(*(array)))
#endif
#ifndef BIT
#define BIT(nr) (1U << (nr))
#endif
/* For qsort(): -1, 0 or 1. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#ifndef container_of
#define container_of(ptr, type, member) ((type *)((char *)(ptr) - offsetof(type, member)))
#endif
#ifndef __printf
#define __printf(text, args) __attribute__((format(printf, text, args)))
#endif

/* These end the program when memory runs out, so callers need not check. */
void *xcheck(void *memory);
void *xmalloc(size_t size);
void *xcalloc(size_t nr, size_t size);
void *xreallocarray(void *array, size_t nr, size_t size);
char *xstrdup(const char *text);
char *xstrndup(const char *text, size_t len);
__printf(1, 2) char *xasprintf(const char *fmt, ...);

/* Makes room for element @nr, zeroed, in an array grown only by this function. */
void *xgrow(void *array, size_t nr, size_t size);

/* Appends a zeroed element to a heap array, and yields its address. */
#define array_push(array, nr) ((array) = xgrow((array), (nr), sizeof(*(array))), &(array)[(nr)++])

u64 clock_ns(clockid_t clock);
/* CLOCK_MONOTONIC, the clock of every timestamp. */
u64 now_ns(void);

#endif
