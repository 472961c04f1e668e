#pragma once

#include <gtest/gtest.h>

#include "minflip/minflip.hpp"

namespace minflip {

inline ::testing::AssertionResult mentions(const std::string& text, const std::vector<std::string>& parts) {
  for (const std::string& part : parts)
    if (text.find(part) == std::string::npos)
      return ::testing::AssertionFailure() << "no \"" << part << "\" in: " << text;
  return ::testing::AssertionSuccess();
}

/// The message of the InputError that the action throws, or "(accepted)".
inline std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

/// An input, and what the message about it must mention.
struct BadInput {
  std::string text;
  std::vector<std::string> parts;
};

}  // namespace minflip
