# SPDX-License-Identifier: GPL-2.0
#
# Prints, as one shell script, the manual's code blocks of the class $class. A
# page's blocks share a subshell, which stops at the first command that fails.
# In Markdown, a block is marked by <!-- class --> on the line before its fence.

function end_page()
{
	if (page)
		print ")\n[ $? = 0 ] || { echo '" page " failed' >&2; failed=1; }"
	page = ""
}

function start_block()
{
	if (!page)
		print "(\nset -ex\n: " FILENAME
	page = FILENAME
}

FNR == 1 { end_page(); indent = 0; fenced = 0 }

indent && NF && match($0, /^ */) && RLENGTH < indent { indent = 0 }
indent { print substr($0, indent + 1) }
$1 == ":class:" && $2 == class { start_block(); indent = index($0, ":") - 1 }

fenced && /^```/ { fenced = 0 }
fenced { print }
/^```/ && previous == "<!-- " class " -->" { start_block(); fenced = 1 }
{ previous = $0 }

END { end_page(); print "exit ${failed:-0}" }
