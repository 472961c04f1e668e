#include "runtime/checkpoint.hpp"

#include <fmt/format.h>

#include <cassert>
#include <cerrno>

#include "base/budget.hpp"

namespace minflip::detail {
namespace {

constexpr std::string_view magic = "minflip checkpoint\n";
constexpr std::uint64_t format = 1;
constexpr std::size_t checksum_bytes = 8;

[[noreturn]] void refuse(std::string_view cause, const std::string& path) {
  throw InputError(fmt::format("{}; it is left as it is: name another file, or delete this one to start again", cause),
                   path);
}

std::string cause_of(const std::system_error& error) {
  return error.code().value() == EWOULDBLOCK ? "it is in use by another run" : error.code().message();
}

std::string checksum(std::uint64_t sum) {
  std::string bytes;
  for (std::size_t i = 0; i < checksum_bytes; i++) bytes.push_back(static_cast<char>(sum >> 8 * i));
  return bytes;
}

std::uint64_t signature_of(const Stage& stage) {
  return digest(WireWriter()
                    .number(stage.plan)
                    .text(stage.name)
                    .number(stage.units)
                    .number(stage.ceiling)
                    .number(stage.keep)
                    .bytes);
}

}  // namespace

Checkpoint::Checkpoint(std::string path, std::uint64_t fingerprint, Better better, const Limits& limits)
    : path_(std::move(path)), better_(std::move(better)), limits_(limits), fingerprint_(fingerprint) {
  try {
    open();
  } catch (const Garbled&) {
    refuse("the checkpoint is damaged", path_);
  } catch (const std::system_error& error) {
    if (!file_ || !platform::lacks_room(error.code().value()))
      throw InputError(
          fmt::format("cannot {} the checkpoint: {}", file_ && !file_->exists() ? "write" : "open", cause_of(error)),
          path_);
    warn_once(error);
  }
}

void Checkpoint::open() {
  const platform::HeldFile& file = file_.emplace(path_);
  if (!file.exists()) return write({}, nullptr);  // so that a wrong path fails now, not after the first hour
  if (!file.is_plain()) throw InputError("a checkpoint must be a plain file", path_);
  if (file.read(magic.size()) != magic) refuse("this is not a minflip checkpoint, or it is damaged", path_);
  read(file.read(SIZE_MAX));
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

StageRecord Checkpoint::begin(const Stage& stage, std::uint64_t input_digest) {
  signature_ = signature_of(stage) ^ input_digest;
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

void Checkpoint::write(const Values& answer, const StageRecord* running) {
  WireWriter head, tail;
  head.number(format).number(fingerprint_).values(answer);
  if (running != nullptr) tail.number(signature_).number(running->finished_below).finds(running->finds);
  const std::string sum = checksum(digest(tail.bytes, digest(records_, digest(head.bytes, digest(magic)))));
  assert(file_);
  file_->replace(std::array<std::string_view, 5>{magic, head.bytes, records_, tail.bytes, sum});
}

void Checkpoint::warn_once(const std::system_error& error) {
  if (std::exchange(failing_, true)) return;
  warn(limits_,
       fmt::format("{}: cannot write the checkpoint: {}; the search goes on, and tries again", path_, cause_of(error)));
}

void Checkpoint::save(const Values& answer, const StageRecord* running) {
  if (!better_(stored_answer_, answer)) stored_answer_ = answer;
  try {
    write(stored_answer_, running);
    failing_ = false;
  } catch (const std::system_error& error) {
    warn_once(error);
  }
}

}  // namespace minflip::detail
