#pragma once

namespace minflip::detail {
class Communicator;
}

namespace minflip::cli {

/// Runs one command line and returns its exit status. `ranks` goes into the limits of all its work.
int run(int argc, char** argv, detail::Communicator* ranks = nullptr);

}  // namespace minflip::cli
