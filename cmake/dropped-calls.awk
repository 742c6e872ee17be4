# Reads PTX made with `nvcc -G -ptx`, prints each function from which nvcc dropped a call without a
# word, and fails if there is one. Such a call goes through a register that was just set to 0.

/^\.|^_Z/ && match($0, /_Z[A-Za-z0-9_]+/) { caller = substr($0, RSTART, RLENGTH) }
$1 == "mov.u64" && $3 == "0;" { null = $2; next }
$2 == "//" && $3 == "callseq" && $1 == "{" { target = null }
target != "" && $1 == target && !seen[caller]++ { print "a call was dropped in " caller; found = 1 }
$1 == "}" { target = "" }
NF && $1 != ".loc" && $1 !~ /:$/ { null = "" }
END { exit found }
