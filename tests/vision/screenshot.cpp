#include "vision/screenshot.hpp"

#include <cmath>
#include <map>
#include <numbers>

#include "base/random.hpp"

namespace minflip::test {
namespace {

constexpr Rgb white{255, 255, 255}, black{};
constexpr double row_height = std::numbers::sqrt3 / 2;

enum class Seams { gaps, lines, none };
enum class Markings { none, digits, only_digits, ornament, only_lamps };

class Artist {
 public:
  Artist(std::uint64_t seed, double scale) : random_(seed), scale_(scale) {}

  Screenshot draw() {
    choose_board();
    choose_style();
    choose_screen();
    Screenshot shot{.canvas = background(), .pitch = pitch_, .help = help_};
    draw_furniture(shot.canvas);
    for (const auto& [centre, state] : cells_)
      shot.cells.push_back({{middle_.x + centre.x * pitch_, middle_.y + centre.y * pitch_}, state});
    draw_tiles(shot);
    if (chance(0.2, "pointer")) draw_pointer(shot.canvas);
    const Xy half{span_.x * pitch_ / 2, span_.y * pitch_ / 2};
    shot.corners = {{{middle_.x - half.x, middle_.y - half.y},
                     {middle_.x + half.x, middle_.y - half.y},
                     {middle_.x + half.x, middle_.y + half.y},
                     {middle_.x - half.x, middle_.y + half.y}}};
    if (chance(0.4, "JPEG")) shot.jpeg_quality = whole(50, 90);
    shot.style = style_;
    return shot;
  }

 private:
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_.below(1000)) / 999;
  }
  int whole(int low, int high) { return low + static_cast<int>(random_.below(high - low + 1)); }
  bool chance(double share, std::string_view words = {}) {
    const bool happens = between(0, 1) < share;
    if (happens && !words.empty()) style_.append(", ").append(words);
    return happens;
  }
  int side() { return chance(0.7) ? whole(3, 8) : whole(9, 20); }

  void choose_board() {
    const bool is_hex = chance(0.35), is_regular = is_hex && chance(0.6);
    in_columns_ = is_hex && chance(0.5);
    help_.press = !is_hex ? "cross" : in_columns_ ? "hex-columns" : "hex";
    const int radius = whole(1, 6), lines = is_regular ? 2 * radius + 1 : side();
    const int length = is_regular || chance(0.6) ? lines : std::clamp(side(), lines / 2 + 2, 2 * lines);
    help_.size = is_regular    ? std::to_string(radius + 1)
                 : in_columns_ ? std::to_string(length) + 'x' + std::to_string(lines)
                               : std::to_string(lines) + 'x' + std::to_string(length);
    states_ = chance(0.45) ? 2 : whole(3, 6);
    help_.states = {states_};
    style_ = help_.press + ' ' + help_.size + " of " + std::to_string(states_);
    has_holes_ = lines > 4 && length > 4 && chance(0.25, "holes");
    const bool is_staggered = is_hex && !is_regular;
    for (int line = 0; line < lines; line++) {
      const int count = is_regular ? lines - std::abs(line - radius) : length;
      for (int place = 0; place < count; place++) {
        const Xy at{place - (count - 1) / 2.0 + (is_staggered ? line % 2 / 2.0 - 0.25 : 0),
                    (line - (lines - 1) / 2.0) * (is_hex ? row_height : 1)};
        const bool keeps_the_size = std::abs(line - lines / 2) <= (is_regular ? 0 : 1) || place == count / 2;
        if (!has_holes_ || keeps_the_size || !chance(0.2))
          cells_.push_back({in_columns_ ? Xy{at.y, at.x} : at, whole(0, states_ - 1)});
      }
    }
    span_ = {length + (is_staggered ? 0.5 : 0), is_hex ? (lines - 1) * row_height + 1 / row_height : lines};
    if (in_columns_) std::swap(span_.x, span_.y);
  }

  void choose_style() {
    is_dark_ = chance(0.6, "dark");
    paper_ = mixed(is_dark_ ? black : white, {between(0, 255), between(0, 255), between(0, 255)}, between(0, 0.15));
    ink_ = is_dark_ ? white : black;
    std::vector<Rgb> hues = {{225, 55, 50},  {250, 205, 50}, {65, 165, 75},  {45, 110, 225},
                             {150, 70, 200}, {250, 135, 20}, {40, 200, 215}, {245, 150, 185}};
    random_.shuffle(hues);
    if (chance(0.6)) hues[0] = mixed(paper_, ink_, between(0.1, 0.3));
    colours_.assign(hues.begin(), hues.begin() + states_);
    seams_ = chance(0.7) ? Seams::gaps : help_.press != "cross" || chance(0.7, "lines") ? Seams::lines : Seams::none;
    if (seams_ == Seams::none) style_ += ", no seams";
    tile_ = seams_ == Seams::gaps ? between(0.74, 0.94) : 1;
    roundness_ = seams_ != Seams::gaps ? 0 : chance(0.25, "round") ? 1 : between(0, 0.4);
    markings_ = chance(0.15, "digits")                       ? Markings::digits
                : chance(0.1, "only digits")                 ? Markings::only_digits
                : chance(0.12, "ornament")                   ? Markings::ornament
                : states_ == 2 && chance(0.12, "only lamps") ? Markings::only_lamps
                                                             : Markings::none;
    if (markings_ == Markings::only_digits || markings_ == Markings::only_lamps) {
      colours_.assign(states_, colours_[0]);
      if (seams_ == Seams::none) seams_ = Seams::lines;
    }
    shading_ = seams_ != Seams::none && chance(0.35, "gradient") ? between(0.1, 0.3) : 0;
    has_rim_ = seams_ == Seams::gaps && chance(0.3, "rims");
    glow_ = seams_ == Seams::gaps && is_dark_ && chance(0.35, "glow") ? between(0.3, 0.7) : 0;
  }

  void choose_screen() {
    constexpr std::array<Xy, 4> screens = {{{540, 1170}, {720, 1280}, {1100, 700}, {640, 720}}};
    const Xy screen = screens[random_.below(screens.size())];
    const double fit = std::min(screen.x * 0.94 / span_.x, screen.y * 0.66 / span_.y) * between(0.65, 1);
    const double zoom = scale_ * std::max(1.0, 24 / fit);  // no game has smaller cells
    screen_ = {screen.x * zoom, screen.y * zoom};
    pitch_ = fit * zoom;
    middle_ = {screen_.x / 2 + between(-0.4, 0.4) * (screen_.x - span_.x * pitch_), screen_.y * between(0.48, 0.52)};
  }

  Canvas background() {
    const Rgb foot = mixed(paper_, {between(0, 120), between(0, 120), 160}, chance(0.3, "sky") ? 0.12 : 0);
    const double grain = chance(0.12, "grain") ? 5 : 0;
    return {static_cast<std::size_t>(screen_.x), static_cast<std::size_t>(screen_.y), [&](Xy point) {
              const Rgb plain = mixed(paper_, foot, point.y / screen_.y);
              return grain == 0 ? plain : mixed(plain, ink_, between(0, grain) / 255);
            }};
  }

  void draw_furniture(Canvas& canvas) {
    const double unit = screen_.y / 40, below = middle_.y + span_.y * pitch_ / 2;
    if (chance(0.3, "panel")) {
      const double margin = between(0.2, 0.8) * unit;
      const Xy half{span_.x * pitch_ / 2 + margin, span_.y * pitch_ / 2 + margin};
      canvas.fill(middle_, std::max(half.x, half.y), box(half, margin), mixed(paper_, ink_, 0.04));
    }
    for (int line = 0; line < 3; line++)
      canvas.write({screen_.x * between(0.2, 0.8), unit * (1 + 1.9 * line)}, unit * between(0.6, 1.4),
                   std::to_string(random_.below(1'000'000'000)), mixed(paper_, ink_, 0.8));
    const int buttons = whole(0, 5);
    const Xy half{std::min(screen_.x / 14, unit * between(1, 3)), unit};
    const double y = below + unit * between(2.2, 4);
    for (int button = 0; button < buttons; button++) {
      const Xy centre{middle_.x + 2.4 * half.x * (button - (buttons - 1) / 2.0), y};
      canvas.fill(centre, std::max(half.x, half.y), box(half, unit / 3), mixed(paper_, {90, 130, 170}, 0.7));
      canvas.write(centre, unit, std::to_string(button), ink_);
    }
  }

  Shape tile_shape(double inset = 0) const {
    const double half = tile_ * pitch_ / 2 - inset;
    return help_.press == "cross" || roundness_ == 1 ? box({half, half}, roundness_ * half)
                                                     : hexagon(half, in_columns_);
  }

  void draw_tiles(Screenshot& shot) const {
    Canvas& canvas = shot.canvas;
    const double line = std::max(0.6, pitch_ / 50), reach = 0.62 * pitch_;
    for (const auto& [centre, state] : shot.cells) {
      if (state > 0 && glow_ > 0) canvas.glow(centre, 0.8 * pitch_, tile_shape(), colours_[state], glow_);
      if (seams_ == Seams::lines) canvas.fill(centre, reach, tile_shape(-line), mixed(paper_, ink_, 0.55));
    }
    for (const auto& [centre, state] : shot.cells) {
      const Rgb colour = colours_[state];
      if (has_rim_) canvas.fill(centre, reach, tile_shape(), mixed(colour, ink_, 0.4));
      const double inset = has_rim_ ? 3 * line : seams_ == Seams::lines ? line : seams_ == Seams::none ? -0.5 : 0;
      canvas.fill(centre, reach, tile_shape(inset), [&](Xy point) {
        return mixed(colour, point.y < 0 ? white : black, 2 * shading_ * std::abs(point.y) / pitch_);
      });
      const Rgb pen = colour[0] + 2 * colour[1] > 380 ? black : white;
      const double size = tile_ * pitch_;
      if (markings_ == Markings::digits || markings_ == Markings::only_digits)
        canvas.write(centre, 0.5 * size, std::to_string(state + 1), pen);
      if (markings_ == Markings::ornament)
        canvas.fill(centre, reach, hexagon(0.16 * size, true), mixed(colour, pen, 0.5));
      if (markings_ == Markings::only_lamps && state == 1)
        canvas.fill(centre, reach, box({0.18 * size, 0.18 * size}, 0.18 * size), pen);
    }
  }

  void draw_pointer(Canvas& canvas) {
    const Xy at{middle_.x + between(-0.4, 0.4) * span_.x * pitch_, middle_.y + between(-0.4, 0.4) * span_.y * pitch_};
    const double size = 7 * scale_;
    for (const double inset : {0.0, 1.2}) {
      const auto arrow = [=](Xy p) {
        return std::max({-p.x - size / 2, 0.7 * (p.x - p.y - size / 2), p.y + p.x / 3 - size}) + inset;
      };
      canvas.fill(at, 2 * size, arrow, inset == 0 ? black : white);
    }
  }

  detail::Random random_;
  double scale_;
  std::string style_;

  ReadOptions help_;
  std::vector<ShownCell> cells_;  // in cells from the middle
  Xy span_;
  int states_ = 2;
  bool in_columns_ = false, has_holes_ = false;

  Rgb paper_{}, ink_{};
  std::vector<Rgb> colours_;
  Seams seams_ = Seams::gaps;
  Markings markings_ = Markings::none;
  double tile_ = 1, roundness_ = 0, shading_ = 0, glow_ = 0;
  bool is_dark_ = false, has_rim_ = false;

  Xy screen_, middle_;
  double pitch_ = 0;
};

}  // namespace

Picture Screenshot::picture() const {
  return jpeg_quality == 0 ? canvas.picture() : decode_picture(canvas.jpeg(jpeg_quality));
}

std::string Screenshot::corners_text() const {
  std::string text;
  for (const auto [x, y] : corners) text += std::to_string(std::lround(x)) + ',' + std::to_string(std::lround(y)) + ' ';
  return text;
}

bool Screenshot::is_read_in(const PictureReading& reading) const {
  const Board& board = reading.board;
  std::map<int, std::int64_t> names;
  std::size_t found = 0;
  for (std::size_t place = 0; place < board.cells.size(); place++) {
    if (!board.holes.empty() && board.holes[place] != 0) continue;
    const auto cell = std::ranges::find_if(cells, [&](const ShownCell& shown) {
      return std::hypot(shown.centre.x - reading.centres[place][0], shown.centre.y - reading.centres[place][1]) <
             pitch / 4;
    });
    if (cell == cells.end() || names.emplace(cell->state, board.cells[place]).first->second != board.cells[place])
      return false;
    found++;
  }
  return found == cells.size() && names.size() == reading.colours.size() &&
         reading.press == (help.press == "cross" ? "" : help.press);
}

Screenshot screenshot_of(std::uint64_t seed, double scale) { return Artist(seed, scale).draw(); }

Screenshot photo_of(std::uint64_t seed) {
  Screenshot shot = screenshot_of(seed, 1.25);
  const Picture flat = shot.canvas.picture();
  const Xy size{static_cast<double>(flat.width), static_cast<double>(flat.height)};
  detail::Random random(seed);
  const auto inwards = [&](double length) { return length * (0.01 + static_cast<double>(random.below(100)) / 600); };
  const std::array<Xy, 4> to = {{{inwards(size.x), inwards(size.y)},
                                 {size.x - inwards(size.x), inwards(size.y)},
                                 {size.x - inwards(size.x), size.y - inwards(size.y)},
                                 {inwards(size.x), size.y - inwards(size.y)}}};
  const auto move = [&](Xy& point) { point = seen_at(to, {point.x / size.x, point.y / size.y}); };
  shot.canvas = shot.canvas.skewed(to);
  for (ShownCell& cell : shot.cells) move(cell.centre);
  for (Xy& corner : shot.corners) move(corner);
  shot.jpeg_quality = 85;
  return shot;
}

}  // namespace minflip::test
