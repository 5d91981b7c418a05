# Turns compile_commands.json into the batches that scripts/lint checks, largest first. Each is a
# compile command with the `text` of its file, in which tabs stand for line ends.

def batch_files_max: 40;
def paths_in($lines): $lines | split("\n") | map(select(. != "") | "\($root)/\(.)");
def is_c: endswith(".c");

# Only what changes the meaning of the source: the rest may be unknown to clang, or split batches.
def meaningful_flags:
    [scan(" (?:-[DUI]|-std=|-isystem |-include )(?:\"(?:[^\"\\\\]|\\\\.)*\"|\\\\.|[^ \"\\\\])+")]
    | add // "";

# For sources that the build compiles by other means, as it does the programs of the cases.
def default_flags:
    (if is_c then " -std=gnu17" else " -std=gnu++20" end)
    + (["minimpi/include", "minimpi", "harness", "harness/api/include"] | map(" -I\"\($root)/\(.)\"") | add);

# A source that is built several times, with instrumentation for one, is checked once.
(reduce .[] as $entry ({}; .[$entry.file] //= $entry.command)) as $commands
| paths_in($programs) as $alone
| paths_in($sources)
| map(. as $file | {
    $file,
    flags: (if $commands[$file] then $commands[$file] | meaningful_flags else default_flags end),
    # Two programs cannot share a file, and C's headers cost little. The harness goes by parts.
    own_batch: (if is_c or ($alone | index($file)) or ($commands[$file] | not) then $file
                elif $file | startswith("\($root)/harness/") then $file | ltrimstr($root) | split("/")[2]
                else null end)
  })
| group_by([.flags, .own_batch])
| map((length / batch_files_max | ceil) as $count | (length / $count | ceil) as $size
      | range(0; length; $size) as $start | .[$start:$start + $size])
| sort_by(-length)
| to_entries
| map(.value[0] as $first
    | "\($batches)/\(.key).\(if $first.file | is_c then "c" else "cpp" end)" as $file
    | {
        directory: $root,
        $file,
        command: "\(if $file | is_c then "cc" else "c++" end)\($first.flags) -c \"\($file)\"",
        text: (.value | map("#include \"\(.file)\" // NOLINT(bugprone-suspicious-include)") | join("\t"))
      })
