#include <gtest/gtest.h>

#include "minflip/front_end.hpp"
#include "vision/screenshot.hpp"

namespace minflip::test {
namespace {

constexpr std::uint64_t seeds_in_a_batch = 20;

// Each must be right or doubted.
int sure_readings(std::uint64_t batch, const std::function<Screenshot(std::uint64_t)>& draw, bool with_help) {
  int sure = 0;
  for (std::uint64_t seed = batch * seeds_in_a_batch; seed < (batch + 1) * seeds_in_a_batch; seed++) {
    const Screenshot shot = draw(seed);
    const ReadOptions help{.size = shot.help.size, .corners = shot.corners_text()};
    const PictureReading reading = read_picture(shot.picture(), with_help ? help : ReadOptions());
    if (!reading.doubt.empty()) continue;
    sure++;
    EXPECT_TRUE(shot.is_read_in(reading)) << "seed " << seed << " is misread: " << shot.style;
  }
  return sure;
}

Screenshot plain_screenshot(std::uint64_t seed) { return screenshot_of(seed); }

// Nine in ten of all, in tests that can run side by side.
class Screenshots : public testing::TestWithParam<std::uint64_t> {};
INSTANTIATE_TEST_SUITE_P(Batches, Screenshots, testing::Values(0, 1, 2, 3));

TEST_P(Screenshots, NineInTenAreRightAndNoneIsMisread) {
  int sure = 0;
  for (std::uint64_t batch = 3 * GetParam(); batch < 3 * GetParam() + 3; batch++)
    sure += sure_readings(batch, plain_screenshot, false);
  EXPECT_GE(sure, 54);
}

TEST(Pictures, TheSizeAndTheCornersHelp) { EXPECT_GE(sure_readings(20, plain_screenshot, true), 18); }
TEST(Pictures, APhotoAtAnAngleIsReadByItsCorners) { EXPECT_GE(sure_readings(21, photo_of, true), 18); }

TEST(Pictures, SolveReadsWhatIsPrinted) {
  int hexagons = 0;
  for (std::uint64_t seed = 40; seed < 60; seed++) {
    const Screenshot shot = screenshot_of(seed);
    const PictureReading reading = read_picture(shot.canvas.picture());
    if (!reading.doubt.empty()) continue;
    hexagons += reading.press.empty() ? 0 : 1;
    const Puzzle puzzle = Puzzle::load("lights-out", {.press = shot.help.press, .states = shot.help.states});
    const Game game = Game::read(puzzle, to_text(reading));
    EXPECT_EQ(puzzle.format(game.board()), puzzle.format(reading.board)) << shot.style;
  }
  EXPECT_GT(hexagons, 3);
}

constexpr Rgb night{20, 20, 30}, unlit{70, 75, 95}, lit{250, 200, 60};

Canvas blank_canvas(std::size_t width = 400) {
  return {width, 400, [](Xy) { return night; }};
}

// Tiles of 50 pixels at a pitch of 60.
void draw_board(Canvas& canvas, Xy first, const std::vector<std::string>& rows) {
  for (std::size_t row = 0; row < rows.size(); row++)
    for (std::size_t column = 0; column < rows[row].size(); column++)
      if (rows[row][column] != '_')
        canvas.fill({first.x + 60.0 * column, first.y + 60.0 * row}, 25, box({25, 25}, 5),
                    rows[row][column] == '1' ? lit : unlit);
}

const std::vector<std::string> some_rows = {"10010", "01100", "00_01", "11000", "00110"};

TEST(Pictures, StatesAreNumberedFromTheDarkest) {
  Canvas canvas = blank_canvas();
  draw_board(canvas, {80, 80}, some_rows);
  const std::string json = to_json(read_picture(canvas.picture()));
  EXPECT_EQ(json.substr(0, json.find(",\"corners")),
            R"({"board":"10010/01100/00_01/11000/00110","states":2,"colours":["#464b5f","#fac83c"])");
}

TEST(Pictures, ACoveredCellIsNamed) {
  Canvas canvas = blank_canvas();
  draw_board(canvas, {80, 80}, some_rows);
  canvas.fill({268, 262}, 45, box({42, 30}, 8), Rgb{120, 200, 230});
  const PictureReading reading = read_picture(canvas.picture());
  EXPECT_NE(reading.doubt.find("row 4 column 4"), std::string::npos) << reading.doubt;
  EXPECT_EQ(std::ranges::count(reading.doubtful, 18), 1);
}

TEST(Pictures, AFingertipIsNoState) {
  Canvas canvas = blank_canvas();
  draw_board(canvas, {80, 80}, some_rows);
  canvas.fill({260, 260}, 25, box({24, 24}, 24), Rgb{225, 170, 140});
  EXPECT_EQ(read_picture(canvas.picture()).doubt, "row 4 column 4 is in doubt");
}

TEST(Pictures, CloseColoursAreNotMergedInSilence) {
  Canvas canvas = blank_canvas();
  draw_board(canvas, {80, 80}, some_rows);
  for (const Xy centre : {Xy{80, 80}, {200, 140}, {320, 200}, {80, 260}})
    canvas.fill(centre, 25, box({25, 25}, 5), Rgb{250, 185, 60});
  EXPECT_NE(read_picture(canvas.picture()).doubt, "");
  const PictureReading reading = read_picture(canvas.picture(), {.states = 3});
  EXPECT_EQ(reading.doubt + to_text(reading), "10020\n02100\n00_01\n12000\n00220\n");
}

TEST(Pictures, TilesThatAllDifferHaveNoMoreLooksThanTheLimit) {
  Canvas canvas = blank_canvas();
  draw_board(canvas, {50, 50}, std::vector<std::string>(6, "111111"));
  for (int tile = 0; tile < 36; tile++) {
    const int row = tile / 6, column = tile % 6;
    canvas.write({50.0 + 60 * column, 50.0 + 60 * row}, 22, std::to_string(10 + tile), night);
  }
  const PictureReading reading = read_picture(canvas.picture());
  EXPECT_NE(reading.doubt, "");
  EXPECT_LE(reading.colours.size(), 24U);
}

TEST(Pictures, ABoardThatIsCutOffIsDoubted) {
  Canvas canvas = blank_canvas(318);
  draw_board(canvas, {80, 80}, some_rows);
  EXPECT_EQ(read_picture(canvas.picture()).doubt, "the board seems to go on past the edge of the picture");
}

TEST(Pictures, TwoBoardsNeedCorners) {
  Canvas canvas = blank_canvas(900);
  draw_board(canvas, {80, 80}, some_rows);
  draw_board(canvas, {570, 95}, {"11111", "00000", "11111", "00000", "11111"});
  EXPECT_EQ(read_picture(canvas.picture()).doubt, "the picture has more than one grid");
  EXPECT_EQ(to_text(read_picture(canvas.picture(), {.corners = "545,70 835,70 835,360 545,360"})),
            "11111\n00000\n11111\n00000\n11111\n");
}

TEST(Pictures, AWrongSizeIsNotBentTo) {
  Canvas canvas = blank_canvas();
  draw_board(canvas, {80, 80}, some_rows);
  EXPECT_EQ(read_picture(canvas.picture(), {.size = "4"}).doubt,
            "the grid that was found is 5x5, and not of the size given");
}

TEST(Pictures, NoiseAndOddShapesHaveNoBoard) {
  std::uint32_t state = 1;
  const auto noise = [&](Xy) {
    const auto next = [&] { return static_cast<double>((state = state * 1664525 + 1013904223) >> 24); };
    return Rgb{next(), next(), next()};
  };
  for (const auto& [width, height] : {std::pair(1, 1), {3000, 2}, {19, 900}, {300, 300}}) {
    const Canvas canvas(width, height, noise);
    EXPECT_NE(read_picture(canvas.picture()).doubt, "") << width << 'x' << height;
  }
  EXPECT_EQ(read_picture(blank_canvas().picture()).doubt, "no board was found");
  EXPECT_NE(read_picture(blank_canvas().picture(), {.corners = "0,0 3,0 3,1 0,1"}).doubt, "");
}

}  // namespace
}  // namespace minflip::test
