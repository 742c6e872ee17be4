#pragma once
// What --out and --hash mean in every program.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tropism::detail::app {

/// In lower case, with its dot.
std::string extension_of(const std::string& path);
/// `list` is such as ".svg .csv".
bool is_listed(const std::string& extension, std::string_view list);
bool has_extension(const std::string& path, std::string_view list);
/// Whether both lead to one file, which need not exist. An empty path leads to none.
bool is_same_file(const std::string& one, const std::string& other);

/// Throws for an --out that cannot work, so that a long run is not wasted.
void check_outputs(const std::vector<std::string>& paths, std::string_view extensions,
                   bool is_silent);

/// Where a program writes without --out, less the extension: the working folder, except that the
/// library's own examples have build/pictures.
std::string default_stem(const std::string& program_name);
void make_default_folder();
/// Whether this is the build of those examples, whose messages call them so.
bool is_example();

void print_hash(std::uint64_t hash);

}  // namespace tropism::detail::app
