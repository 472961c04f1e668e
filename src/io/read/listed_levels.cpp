#include "io/read/listed_levels.hpp"

#include "io/read/typed_input.hpp"

namespace minflip::detail {
namespace {

class ListedLevels : public FieldReader {
 public:
  ListedLevels(Input levels, LevelKeys& keys) : levels_(std::move(levels)), keys_(keys) {}

  bool next(LevelFields& level) override {
    if (read_ == levels_.list()->size()) return false;
    const Input& item = (*levels_.list())[read_++];
    level.start(read_);
    if (item.record() == nullptr) {
      set(level, {LevelKey::board, "board"}, "board", item);
    } else {
      for (const auto& [key, value] : *item.record())
        if (!value.is_nothing()) set(level, keys_.meet(key), key, value);
    }
    return true;
  }

 private:
  void set(LevelFields& level, KeyRole role, std::string_view key, const Input& value) {
    if (role.name == "rules" && value.record() != nullptr) {
      for (const auto& [rule, setting] : *value.record())
        if (const KeyRole inner = keys_.meet(rule); inner.kind == LevelKey::rule) set(level, inner, rule, setting);
      return;
    }
    const bool is_nested = value.list() != nullptr || value.record() != nullptr;
    if (role.kind == LevelKey::other || role.kind == LevelKey::name)
      return level.set(role, key, is_nested ? "" : spelt(value));
    level.set(role, key, spelt(value, role.name == "goal" ? '?' : '_'));
    const bool is_typed = role.kind == LevelKey::board ? value.text() == nullptr : value.list() != nullptr;
    if (is_typed) level.typed.emplace(role.name, value);
  }

  Input levels_;
  LevelKeys& keys_;
  std::size_t read_ = 0;
};

}  // namespace

std::unique_ptr<FieldReader> listed_levels(Input levels, LevelKeys& keys) {
  return std::make_unique<ListedLevels>(std::move(levels), keys);
}

}  // namespace minflip::detail
