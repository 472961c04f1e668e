#include "commands.hpp"
#include "refusal.hpp"

namespace minflip::cli {
namespace {

// The solver prepares the rules once, and the referee reads them afresh: so a change between two boards sets them
// apart.
void fail_a_replay() {
  const auto spec = std::make_shared<detail::Spec>(*Puzzle::load("lights-out", {.states = 3, .moves = "10/01"}).spec());
  const Puzzle puzzle(spec);
  Solver solver(puzzle);
  solver.solve(puzzle.board("11"));
  spec->moves[0].changes = {{1, 1}};
  solver.solve(puzzle.board("11"));
}

TEST(Faults, AFailedReplayExitsWithFourEvenAfterBadInput) {
  Session session;
  ::testing::internal::CaptureStderr();
  const int status = finish_after(session, [&] {
    session.report_error("bad input");
    fail_a_replay();
  });
  EXPECT_TRUE(mentions(::testing::internal::GetCapturedStderr(), {"failed its replay"}));
  EXPECT_EQ(status, 4);
}

}  // namespace
}  // namespace minflip::cli
