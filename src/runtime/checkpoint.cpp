#include "runtime/checkpoint.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "minflip/minflip.hpp"
#include "runtime/tuning.hpp"

namespace minflip::detail {
namespace {

constexpr std::string_view magic = "minflip checkpoint\n";
constexpr std::uint64_t format = 1;
constexpr std::size_t checksum_bytes = 8;

struct Close {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Close>;

[[noreturn]] void fail(std::string_view action, const std::string& path) {
  throw InputError(fmt::format("cannot {} the checkpoint: {}", action, std::generic_category().message(errno)), path);
}

[[noreturn]] void refuse(std::string_view cause, const std::string& path) {
  throw InputError(fmt::format("{}; it is left as it is: name another file, or delete this one to start again", cause),
                   path);
}

std::optional<std::string> contents(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) {
    if (errno != ENOENT) fail("read", path);
    return std::nullopt;
  }
  if (!S_ISREG(status.st_mode)) throw InputError("a checkpoint must be a plain file", path);
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) fail("read", path);
  std::string bytes(magic.size(), '\0');
  if (std::fread(bytes.data(), magic.size(), 1, file.get()) != 1 || bytes != magic)
    refuse("this is not a minflip checkpoint, or it is damaged", path);
  bytes.resize(std::max(static_cast<std::size_t>(status.st_size), magic.size()));
  bytes.resize(magic.size() + std::fread(bytes.data() + magic.size(), 1, bytes.size() - magic.size(), file.get()));
  return bytes;
}

std::string checksum(std::uint64_t sum) {
  std::string bytes;
  for (std::size_t i = 0; i < checksum_bytes; i++) bytes.push_back(static_cast<char>(sum >> 8 * i));
  return bytes;
}

void replace_file(const std::string& path, std::initializer_list<std::string_view> pieces) {
  const std::string draft = path + ".part";
  const File file(std::fopen(draft.c_str(), "wb"));
  if (!file) fail("write", path);
  const auto write = [&](std::string_view piece) {
    if (std::fwrite(piece.data(), 1, piece.size(), file.get()) != piece.size()) fail("write", path);
  };
  std::uint64_t sum = digest("");
  for (const std::string_view piece : pieces) {
    write(piece);
    sum = digest(piece, sum);
  }
  write(checksum(sum));
  if (std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0 || std::rename(draft.c_str(), path.c_str()) != 0)
    fail("write", path);
}

std::uint64_t signature_of(const Stage& stage) {
  return digest(WireWriter()
                    .number(tuning::plan_version)
                    .text(stage.name)
                    .number(stage.units)
                    .number(stage.ceiling)
                    .number(stage.keep)
                    .bytes);
}

}  // namespace

Checkpoint::Checkpoint(std::string path, std::uint64_t fingerprint)
    : path_(std::move(path)), fingerprint_(fingerprint) {
  const std::optional<std::string> file = contents(path_);
  if (!file) {
    save({}, nullptr);  // so that a path that cannot be written fails now, not after the first hour
    return;
  }
  try {
    read(*file);
  } catch (const Garbled&) {
    refuse("the checkpoint is damaged", path_);
  }
}

void Checkpoint::read(std::string_view file) {
  if (file.size() < magic.size() + checksum_bytes) throw Garbled{};
  const std::string_view body = file.substr(0, file.size() - checksum_bytes);
  if (file.substr(body.size()) != checksum(digest(body))) throw Garbled{};
  WireReader reader(body.substr(magic.size()));
  if (const std::uint64_t version = reader.number(); version != format)
    refuse(fmt::format("the checkpoint has format {}, which needs a later minflip", version), path_);
  if (reader.number() != fingerprint_) refuse("the checkpoint is for another board, puzzle or kind of answer", path_);
  stored_answer_ = reader.values();
  records_ = reader.rest();
  while (!reader.rest().empty()) {
    reader.number();
    reader.number();
    reader.finds();
  }
}

StageRecord Checkpoint::begin(const Stage& stage) {
  signature_ = signature_of(stage);
  StageRecord record;
  WireReader reader(std::string_view(records_).substr(replayed_));
  if (!reader.rest().empty() && reader.number() == signature_) record = {reader.number(), reader.finds()};
  from_file_ = record.finished_below == stage.units;
  if (from_file_)
    replayed_ = records_.size() - reader.rest().size();
  else
    records_.resize(replayed_);  // what follows is this stage's beginning, or belongs to another plan
  return record;
}

void Checkpoint::complete(const Stage& stage, const std::vector<Find>& finds) {
  if (from_file_) return;
  records_ += WireWriter().number(signature_).number(stage.units).finds(finds).bytes;
  replayed_ = records_.size();
}

void Checkpoint::save(const Values& answer, const StageRecord* running) {
  WireWriter head, tail;
  head.number(format).number(fingerprint_).values(answer);
  if (running != nullptr) tail.number(signature_).number(running->finished_below).finds(running->finds);
  replace_file(path_, {magic, head.bytes, records_, tail.bytes});
}

}  // namespace minflip::detail
