#include "runtime/wire.hpp"

#include "base/packed.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_number_bytes = 10;

// Returns the end of what it wrote.
char* write_number(char* out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) *out++ = static_cast<char>(value | 0x80);
  *out++ = static_cast<char>(value);
  return out;
}

}  // namespace

WireWriter& WireWriter::number(std::uint64_t value) {
  std::array<char, max_number_bytes> written{};
  bytes.append(written.data(), write_number(written.data(), value) - written.data());
  return *this;
}

WireWriter& WireWriter::text(std::string_view value) {
  number(value.size()).bytes += value;
  return *this;
}

WireWriter& WireWriter::values(const Values& row) {
  return number(row.size())
      .number(row.bits_per_value())
      .text({reinterpret_cast<const char*>(row.words()), 8 * row.word_count()});
}

WireWriter& WireWriter::find(const Find& value) { return number(value.cost).number(value.unit).number(value.tag); }

WireWriter& WireWriter::finds(const std::vector<Find>& list) {
  number(list.size());
  // A list may hold millions, and other ranks wait for it: so the string grows a block at a time.
  constexpr std::size_t block_finds = 128;
  std::array<char, block_finds * 3 * max_number_bytes> block{};
  for (std::size_t first = 0; first < list.size(); first += block_finds) {
    char* end = block.data();
    for (std::size_t i = first; i < std::min(first + block_finds, list.size()); i++)
      for (const std::uint64_t each : {static_cast<std::uint64_t>(list[i].cost), list[i].unit, list[i].tag})
        end = write_number(end, each);
    bytes.append(block.data(), end - block.data());
  }
  return *this;
}

std::uint64_t WireReader::number() {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(rest_.front());
    rest_.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
  throw Garbled{};
}

std::size_t WireReader::count() {
  const std::uint64_t value = number();
  if (value > rest_.size()) throw Garbled{};
  return static_cast<std::size_t>(value);
}

std::string_view WireReader::text() {
  const std::size_t size = count();
  const std::string_view value = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return value;
}

Values WireReader::values() {
  const std::uint64_t size = number(), bits = number();
  const std::string_view packed = text();
  if ((bits != 1 && bits != 8 && bits != 32 && bits != 64) || size > 8 * std::uint64_t{packed.size()} ||
      (size * bits + 63) / 64 * 8 != packed.size())
    throw Garbled{};
  Values row(static_cast<std::size_t>(size), bits == 64 ? Values::unlimited : std::uint64_t{1} << bits);
  std::ranges::copy(packed, bytes_of(row));
  return row;
}

Find WireReader::find() { return {static_cast<std::int64_t>(number()), number(), number()}; }

std::vector<Find> WireReader::finds() {
  std::vector<Find> list(count());
  for (Find& each : list) each = find();
  return list;
}

std::uint64_t digest(std::string_view bytes, std::uint64_t so_far) {
  for (const char byte : bytes) so_far = (so_far ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
  return so_far;
}

}  // namespace minflip::detail
