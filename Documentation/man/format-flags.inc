.. SPDX-License-Identifier: GPL-2.0

``-x``, ``--field-separator`` *SEP*
    Print CSV with this separator. It has a header and fixed columns, is quoted
    as RFC 4180 says, and ignores the locale.

``-j``, ``--json``
    Print one JSON object per line: one for a run, or one for each interval,
    job or process.
