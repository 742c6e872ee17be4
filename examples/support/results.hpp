#pragma once
// What --out and --hash mean in every example.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

std::string lower_case(std::string text);
/// In lower case, with its dot.
std::string extension_of(const std::string& path);
/// `list` is such as ".svg .csv".
bool is_among(const std::string& extension, std::string_view list);

/// Throws for an --out that cannot work, so that a long run is not wasted.
void check_outputs(const std::vector<std::string>& paths, std::string_view extensions,
                   bool is_silent);

void print_hash(std::uint64_t hash);
