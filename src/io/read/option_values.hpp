// The numbers that options take. Each parser throws InputError.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

namespace minflip::detail {

/// In decimal, from `least` to `most`.
std::uint64_t parse_count(const std::string& text, std::uint64_t least, std::uint64_t most);
/// Above 0, perhaps with a fraction.
double parse_seconds(const std::string& text);
/// Bytes, from "512M", "1.5GiB" and the like. The units are powers of 1024.
std::uint64_t parse_memory(const std::string& text);
/// The first and last side of --sizes.
std::pair<std::uint64_t, std::uint64_t> parse_sides(const std::string& text);

}  // namespace minflip::detail
