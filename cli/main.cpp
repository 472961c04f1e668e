#include <algorithm>

#include "cli.hpp"
#include "platform/process.hpp"

int main(int argc, char** argv) {
  std::vector<std::string> words = minflip::platform::start_process(argc, argv);
  std::vector<char*> arguments(words.size());
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  return minflip::cli::run(static_cast<int>(arguments.size()), arguments.data());
}
