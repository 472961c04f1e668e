#include "search/methods/quarters/lists.hpp"

#include "base/random.hpp"

namespace minflip::detail {
namespace {

const double slots_a_value = getenv("SV")?atof(getenv("SV")):6;  // at least, so that few pairs pass the first look
constexpr double table_share = 1.0 / 12;  // of the memory, at most
constexpr std::size_t vector_words = simd::vector_bytes / 8;

std::vector<simd::Term> class_terms(const Quarter& quarter, const Values& base) {
  std::vector<simd::Term> terms;
  terms.reserve(quarter.coordinates.size());
  for (std::size_t i = 0; i < quarter.coordinates.size(); i++)
    terms.push_back({quarter.columns[i], base[quarter.coordinates[i]] != 0 ? -1 : 1});
  return terms;
}

}  // namespace

Spectrum spectrum_over(const std::vector<Recipe>& recipes, const Code& code, const Values& base,
                       const std::vector<std::uint32_t>& coordinates) {
  std::vector<Values> rows;
  rows.reserve(recipes.size());
  for (const Recipe recipe : recipes) rows.push_back(with_recipe(Values(code.length, 2), code, recipe));
  std::vector<simd::Term> terms = weighted_terms(code, columns_of(rows, code.length), base);
  for (std::size_t i = 0; i < coordinates.size(); i++) terms[i] = terms[coordinates[i]];
  if (!coordinates.empty()) terms.resize(coordinates.size());
  return {std::move(terms), static_cast<unsigned>(recipes.size())};
}

ClassImages::ClassImages(const Quarter& quarter)
    : words_((quarter.coordinates.size() / 64 / vector_words + 1) * vector_words),
      sums_((quarter.bits() + 3) / 4 * 16 * words_) {
  for (unsigned bit = 0; bit < quarter.bits(); bit++) {
    std::uint64_t* const group = sums_.data() + bit / 4 * 16 * words_;
    const std::size_t half = std::size_t{1} << bit % 4;
    std::uint64_t* const row = group + half * words_;
    for (std::size_t first = 0; first < quarter.columns.size(); first += 64) {
      std::uint64_t word = 0;
      for (std::size_t i = std::min(first + 64, quarter.columns.size()); i-- > first;)
        word = 2 * word + (quarter.columns[i] >> bit & 1);
      row[first / 64] = word;
    }
    for (std::size_t i = words_; i < half * words_; i++) row[i] = group[i] ^ row[i % words_];
  }
}

void ClassImages::write(std::uint64_t* image, std::uint64_t index, const std::uint64_t* base) const {
  std::array<simd::Source, 17> sources;
  std::size_t count = 0;
  const auto add = [&](const std::uint64_t* row) {
    sources[count++].bytes = reinterpret_cast<const std::uint8_t*>(row);
  };
  if (base != nullptr) add(base);
  for (std::size_t group = 0; index != 0; index >>= 4, group += 16) add(sums_.data() + (group + (index & 15)) * words_);
  simd::kernels().combine(reinterpret_cast<std::uint8_t*>(image), std::span(sources).first(count), 8 * words_, 2);
}

Classes::Classes(const QuarterLayout& classes, CosetSearch& searching)
    : layout(classes), search(searching), turns(coset_turns(search.code, layout, search.base)) {
  std::vector<std::uint64_t> keys;
  Random random(std::mt19937_64::default_seed);  // any hash gives the same answers
  for (std::size_t q = 0; q < 4; q++) {
    search.budget.check();
    const unsigned bits = quarter(q).bits();
    while (keys.size() < bits) keys.push_back(random.bits());
    for (const CosetTurn& each : turns) originals_[q] = std::min(originals_[q], each.turn->classes[q]);
    if (original(q) == q) scans_[q].emplace(class_terms(quarter(q), search.base), bits, q, turns);
    const Values base = gathered(search.base, quarter(q).coordinates, 2);
    base_images[q] = simd::Buffer<std::uint64_t>(images.emplace_back(quarter(q)).words());
    std::copy_n(base.words(), base.word_count(), base_images[q].data());
  }
  keys_ = IndexMap(keys);
}

template <typename Use>
void Classes::for_each_listed(std::size_t q, std::int64_t heaviest, Use use) const {
  const std::size_t from = original(q);
  for (const ClassValue& leader : lists[from].leaders) {
    if (leader.weight > heaviest) return;
    std::array<std::uint64_t, 8> orbit{};
    std::size_t size = 0;
    const auto meet = [&](std::uint64_t index) {
      if (std::count(orbit.begin(), orbit.begin() + size, index) == 0) use(ClassValue{orbit[size++] = index, leader.weight});
    };
    if (from == q) meet(leader.index);
    for (const CosetTurn& each : turns)
      if (each.turn->classes[from] == q) meet(each.image(from, leader.index));
  }
}

std::vector<ClassValue> Classes::listed(std::size_t q, std::int64_t heaviest) const {
  std::vector<ClassValue> values;
  for_each_listed(q, heaviest, [&](const ClassValue& value) { values.push_back(value); });
  return values;
}

void Classes::list(std::size_t q, std::int64_t heaviest, std::size_t most) {
  Stage stage = scan(q).stage("quarters: listing", false);
  stage.keep = most;
  stage.ceiling = std::clamp<std::int64_t>(heaviest, 0, scan(q).spectrum().total());
  const std::vector<Find> finds = search.collect(stage);

  const bool cut = finds.size() == stage.keep;
  const std::int64_t dropped = cut ? finds.back().cost : stage.ceiling + 1;
  for (const Find& find : finds)
    if (find.cost < dropped) lists[q].leaders.push_back({find.tag, find.cost});
  const bool whole = !cut && stage.ceiling == scan(q).spectrum().total();

  const auto values = static_cast<double>(lists[q].leaders.size() * scan(q).order());
  const double room = table_share * static_cast<double>(search.budget.memory());
  unsigned slot_bits = 1;
  while (slot_bits < Savings::max_slot_bits && power_of_two(slot_bits) < std::min(slots_a_value * values, room / 2))
    slot_bits++;
  for (std::size_t image = q; image < 4; image++) {
    if (original(image) != q) continue;
    LightList& list = lists[image];
    list.whole = whole;
    list.dropped = whole ? finds.back().cost + 1 : dropped;
    list.lightest = finds.empty() ? dropped : finds.front().cost;
    list.counts.resize(list.dropped - list.lightest + 1);
    list.savings = Savings(slot_bits);
    std::size_t marked = 0;
    for_each_listed(image, dropped, [&](const ClassValue& value) {
      if (++marked % 65536 == 0) search.budget.check();
      list.counts[value.weight - list.lightest]++;
      list.savings.mark(key(value.index), list.dropped - value.weight);
    });
  }
}

void Classes::run(Stage stage, const std::function<Recipe(const Find&)>& recipe_of) const {
  stage.plan_version = quarters_plan_version;
  stage.words = [&](const Find& find, std::size_t most) {
    std::vector words{with_recipe(search.base, search.code, recipe_of(find))};
    if (most > 1)
      for (const CosetTurn& each : turns) words.push_back(gathered(words.front(), each.turn->sources, 2));
    return words;
  };
  search.run(std::move(stage));
}

}  // namespace minflip::detail
