#include "search/methods/quarters/pairs.hpp"

#include "runtime/wire.hpp"
#include "search/methods/quarters/buckets.hpp"

namespace minflip::detail {
namespace {

constexpr unsigned block_bits = 17;   // a block of a table stays in the second-level cache
constexpr unsigned min_key_bits = 3;  // so that there are units to share
constexpr unsigned max_bucket_bits = 10, max_sorted_common_bits = 6;
constexpr unsigned bucket_size_bits = 8;  // fewer values would not keep a loop busy
constexpr std::size_t pairs_a_poll = 1 << 16;
constexpr double pairable_bytes = sizeof(ClassValue) + sizeof(Pairable) + 24;  // with its place in the buckets
constexpr double paired_share = 1.0 / 16;  // of the memory, for those that are paired at a time

std::size_t count_under(const std::vector<Pairable>& values, std::int64_t weight) {
  return std::ranges::lower_bound(values, weight, {}, &Pairable::weight) - values.begin();
}

class Pairs {
 public:
  Pairs(const Classes& classes, const Link& link, const Pairing& pairing, std::int64_t tried, std::int64_t most,
        std::vector<ClassValue> leaders)
      : classes_(classes),
        link_(link),
        pairing_(pairing),
        tried_(tried),
        most_(most),
        unbounded_(classes.search.ceiling() - pairing.far_dropped),
        leaders_(std::move(leaders)),
        listed_(classes.listed(pairing.partner, last_partner_of_all())) {
    classes.search.budget.require(4 * pairable_bytes * static_cast<double>(link.choices.size() * listed_.size()));
    values_[0] = pairables(leaders_, link.halves[0], std::vector<std::array<std::uint64_t, 2>>(1));
    values_[1] = pairables(listed_, link.halves[1], link.choices);
  }

  bool empty() const { return values_[1].empty(); }

  // A unit is a value, with the partners beside which two unlisted far values might do.
  void weigh_unbounded(double work) const {
    const std::vector<Pairable>&own = values_[0], &partners = values_[1];
    const ClassImages& images = *classes_.images[link_.far_classes[0]];
    const std::size_t words = images.words();
    const std::size_t imaged = std::min<std::size_t>(count_under(partners, ((unbounded_ + pairing_.lead) >> 1) + 1),
                                                     classes_.search.budget.memory() / 32 / (8 * words));
    simd::Buffer<std::uint64_t> partner_images(imaged * words);
    for (std::size_t i = 0; i < imaged; i++)
      images.write(partner_images.data() + i * words, partners[i].far[0], nullptr);

    Stage stage{"quarters: weighing", count_under(own, unbounded_ - partners.front().weight + 1)};
    stage.worker = [&]() -> Worker {
      return [&, image = scratch(), other = scratch()](Sink& sink) mutable {
        const Pairable& value = own[sink.unit()];
        const std::int64_t last = std::min(pairing_.last_partner(value.weight, most(sink)), unbounded_ - value.weight);
        const std::size_t begin = count_under(partners, pairing_.last_partner(value.weight, tried_) + 1);
        const std::size_t end = count_under(partners, last + 1);
        if (begin < end) images.write(image.data(), value.far[0], classes_.base_images[link_.far_classes[0]].data());
        for (std::size_t i = begin; i < end; i++) {
          if ((i - begin) % pairs_a_poll == pairs_a_poll - 1) sink.poll();
          if (partners[i].common != value.common) continue;
          if (i >= imaged) images.write(other.data(), partners[i].far[0], nullptr);
          const std::uint64_t* const bits = i < imaged ? partner_images.data() + i * words : other.data();
          const auto weight = static_cast<std::int64_t>(kernels_.distance(image.data(), bits, words));
          if (value.weight + partners[i].weight + weight + far_list(1).lightest <= sink.ceiling())
            finish(sink.unit(), i, 0, weight, other.data(), sink);
        }
      };
    };
    run(stage, work);
  }

  // A unit is a block of the table of the far class `which`, and a bucket.
  void look_up(std::size_t which, double work) const {
    const unsigned shift = far_list(which).savings.shift();
    KeyBuckets::Bits bits{std::min(link_.common_bits, max_sorted_common_bits)};
    const std::size_t size = std::max(values_[0].size() / 8, values_[1].size()) >> bits.common >> bucket_size_bits;
    while (bits.common + bits.key < max_bucket_bits && size >> bits.key != 0 &&
           (bits.key < min_key_bits || bits.key + block_bits < 32 - shift))
      bits.key++;
    const KeyBuckets own(values_[0], classes_, which, shift, bits), partners(values_[1], classes_, which, shift, bits);
    // The inner loop should be the longer. Light values have many partners, but past the middle those soon become
    // fewer.
    std::int64_t split = (most_ - pairing_.level(0, pairing_.lead)) / 4;
    while (count_under(values_[0], split) <
           std::min(count_under(values_[1], pairing_.last_partner(split, most_) + 1), values_[0].size()))
      split++;

    const unsigned bucket_bits = bits.common + bits.key;
    Stage stage{"quarters: pairing", std::uint64_t{1} << (bits.key + bucket_bits)};
    stage.worker = [&]() -> Worker {
      return [&, image = scratch()](Sink& sink) mutable {
        const std::size_t bucket = sink.unit() % (1U << bucket_bits), other = bucket ^ sink.unit() >> bucket_bits;
        Looker looker{*this, which, image.data(), sink};
        for (std::size_t i = own.start(bucket, 0), end = own.start(bucket, split); i < end; i++) {
          const std::int64_t weight = own.entries[i].weight;
          const std::int64_t done = std::max(pairing_.last_partner(weight, tried_), unbounded_ - weight);
          looker.look(own, i, partners, partners.start(other, done + 1),
                      partners.start(other, pairing_.last_partner(weight, most(sink)) + 1), true);
        }
        const std::int64_t last = pairing_.last_partner(split, most(sink));
        for (std::size_t i = partners.start(other, 0), end = partners.start(other, last + 1); i < end; i++) {
          const std::int64_t weight = partners.entries[i].weight;
          const std::int64_t done = std::max({pairing_.last_own(weight, tried_), unbounded_ - weight, split - 1});
          looker.look(partners, i, own, own.start(bucket, std::max(done + 1, weight - pairing_.lead)),
                      own.start(bucket, pairing_.last_own(weight, most(sink)) + 1), false);
        }
      };
    };
    run(stage, work);
  }

 private:
  // The two far savings must add up to what a pair lacks, so the first has half of that, or the second over half.
  struct Looker {
    const Pairs& pairs;
    std::size_t which;
    std::uint64_t* image;
    Sink& sink;
    std::size_t looked = 0;

    void look(const KeyBuckets& outer, std::size_t at, const KeyBuckets& inner, std::size_t begin, std::size_t end,
              bool own_outer) {
      const Savings& savings = pairs.far_list(which).savings;
      const KeyBuckets::Entry value = outer.entries[at];
      const std::int64_t lack = value.weight + pairs.pairing_.far_dropped - sink.ceiling() + (which == 0 ? 1 : 2);
      std::array<std::uint16_t, simd::Looks::most> passed;
      for (std::size_t count = 0; begin < end; begin += count) {
        count = std::min(end - begin, simd::Looks::most);
        const simd::Looks looks{savings.slots(), &inner.slots[begin], &inner.extras[begin],
                                count,           outer.slots[at],     (lack + inner.lightest()) >> 1};
        for (const std::size_t i : std::span(passed).first(pairs.kernels_.look_up(looks, passed.data())))
          if (const KeyBuckets::Entry& other = inner.entries[begin + i];
              savings[value.key ^ other.key] >= std::min<std::int64_t>((lack + other.weight) >> 1, Savings::any_more))
            pairs.look_closer((own_outer ? value : other).place, (own_outer ? other : value).place, which, image, sink);
        if (++looked % (pairs_a_poll / 16) == 0) sink.poll();
      }
    }
  };

  const LightList& far_list(std::size_t which) const { return classes_.list(link_.far_classes[which]); }
  // A pair is of no use once its level is over the ceiling.
  std::int64_t most(const Sink& sink) const { return std::min(most_, sink.ceiling()); }
  std::int64_t last_partner_of_all() const {
    return std::min({most_ - pairing_.level(leaders_.front().weight, 0), leaders_.back().weight + pairing_.lead,
                     (most_ - pairing_.offset + 3 * pairing_.lead) >> 2});
  }

  static std::vector<Pairable> pairables(const std::vector<ClassValue>& values, const Link::Half& half,
                                         const std::vector<std::array<std::uint64_t, 2>>& choices) {
    std::vector<Pairable> all;
    all.reserve(values.size() * choices.size());
    for (const auto& [index, weight] : values)
      for (const auto& [first, second] : choices)
        all.push_back({{half.far[0](index) ^ first, half.far[1](index) ^ second},
                       static_cast<std::uint32_t>(half.common(index)),
                       static_cast<std::int32_t>(weight)});
    return all;
  }

  simd::Buffer<std::uint64_t> scratch() const {
    return simd::Buffer<std::uint64_t>(
        std::max(classes_.images[link_.far_classes[0]]->words(), classes_.images[link_.far_classes[1]]->words()));
  }

  std::int64_t far_weight(std::uint64_t index, std::size_t which, std::uint64_t* image) const {
    const std::size_t far = link_.far_classes[which];
    classes_.images[far]->write(image, index, nullptr);
    return static_cast<std::int64_t>(
        kernels_.distance(image, classes_.base_images[far].data(), classes_.images[far]->words()));
  }

  void look_closer(std::size_t own, std::size_t partner, std::size_t which, std::uint64_t* image, Sink& sink) const {
    const Pairable &a = values_[0][own], &b = values_[1][partner];
    const auto least = [&](std::size_t far) { return far_list(far).least(classes_.key(a.far[far] ^ b.far[far])); };
    if (a.common == b.common && a.weight + b.weight + least(0) + least(1) <= sink.ceiling())
      finish(own, partner, which, far_weight(a.far[which] ^ b.far[which], which, image), image, sink);
  }

  // For a pair whose far class `which` has been weighed. A word counts only if its cost is at least the pair's level:
  // whether any other is met would depend on timing.
  void finish(std::size_t own, std::size_t partner, std::size_t which, std::int64_t weight, std::uint64_t* image,
              Sink& sink) const {
    const Pairable &a = values_[0][own], &b = values_[1][partner];
    const std::uint64_t index = a.far[1 - which] ^ b.far[1 - which];
    std::int64_t cost = a.weight + b.weight + weight;
    if (cost + far_list(1 - which).least(classes_.key(index)) > sink.ceiling()) return;
    cost += far_weight(index, 1 - which, image);
    if (cost <= sink.ceiling() && pairing_.level(a.weight, b.weight) <= cost)
      sink.add(cost, std::uint64_t{own} << 32 | partner);
  }

  void run(Stage stage, double work) const {
    stage.unit_work = work / static_cast<double>(std::max<std::uint64_t>(stage.units, 1));
    classes_.search.work_ahead -= work;
    // A memory limit can change all of this, and leave the stage looking the same.
    const std::vector<std::int64_t> range{pairing_.lead,        pairing_.offset,     tried_,    most_,
                                          std::ssize(leaders_), std::ssize(listed_), unbounded_};
    const std::uint64_t plan = digest(WireWriter().numbers(range).number(leaders_.front().index).bytes);
    classes_.run(std::move(stage), plan, [&](const Find& find) {
      const std::uint64_t partner = find.tag & UINT32_MAX, choices = link_.choices.size();
      return sum_of(link_.halves[0].recipes, {leaders_[find.tag >> 32].index}) ^
             sum_of(link_.halves[1].recipes, {listed_[partner / choices].index}) ^
             sum_of(link_.open, {partner % choices});
    });
  }

  const Classes& classes_;
  const Link& link_;
  const Pairing& pairing_;
  const std::int64_t tried_, most_;
  const std::int64_t unbounded_;  // the most that such a pair weighs
  const simd::Kernels& kernels_ = simd::kernels();
  const std::vector<ClassValue> leaders_, listed_;
  std::array<std::vector<Pairable>, 2> values_;  // of the leaders, and of the listed partners; lightest first
};

}  // namespace

// The partner's index is taken whole, and of the own index the bits that it leaves undecided.
Link::Link(const Classes& classes, std::size_t own, std::size_t partner) : choices(1) {
  const QuarterLayout& layout = classes.layout;
  std::array<const Turn*, 2> turns{};  // that take the far classes to their originals, if need be
  for (std::size_t q = 0, which = 0; q < 4; q++) {
    if (q == own || q == partner) continue;
    far_classes[which] = classes.original(q);
    for (const CosetTurn& each : classes.turns)
      if (q != far_classes[which] && each.turn->classes[q] == far_classes[which]) {
        turns[which] = each.turn;
        choices[0][which] = each.offsets[q];
      }
    which++;
  }
  const auto far_index = [&](std::size_t which, Recipe recipe) {
    return layout.quarters[far_classes[which]].index_of(turns[which] != nullptr ? (*turns[which])(recipe) : recipe);
  };

  const Quarter& quarter = layout.quarters[own];
  std::vector<Recipe> forms = layout.quarters[partner].forms, common;
  const std::size_t first_own = forms.size();
  Span span(forms);
  std::vector<std::size_t> taken;
  std::vector<Recipe> dependent(quarter.bits());  // of each bit of the own index: the common bit that it is, if any
  for (std::size_t bit = 0; bit < quarter.bits(); bit++) {
    const bool grows = span.grows_by(quarter.forms[bit]);
    if (grows) taken.push_back(bit);
    if (!grows) dependent[bit] = Recipe::only(common.size());
    (grows ? forms : common).push_back(quarter.forms[bit]);
  }
  common_bits = common.size();
  const std::vector<Recipe> recipes = dual_basis(forms, quarter.bits() + quarter.unseen.size());
  halves[1].recipes.assign(recipes.begin(), recipes.begin() + first_own);
  halves[0].recipes.resize(quarter.bits());
  for (std::size_t i = 0; i < taken.size(); i++) halves[0].recipes[taken[i]] = recipes[first_own + i];
  open.assign(recipes.begin() + forms.size(), recipes.end());
  for (const Recipe recipe : open) {
    const std::array added{far_index(0, recipe), far_index(1, recipe)};
    for (std::size_t i = 0, count = choices.size(); i < count; i++)
      choices.push_back({choices[i][0] ^ added[0], choices[i][1] ^ added[1]});
  }

  for (Half& half : halves) {
    std::array<std::vector<std::uint64_t>, 3> images;
    for (std::size_t bit = 0; const Recipe recipe : half.recipes) {
      for (std::size_t which = 0; which < 2; which++) images[which].push_back(far_index(which, recipe));
      images[2].push_back((meetings(common, recipe) ^ (&half == halves.data() ? dependent[bit++] : Recipe())).low);
    }
    half.far = {IndexMap(images[0]), IndexMap(images[1])};
    if (common_bits != 0) half.common = IndexMap(images[2]);
  }
}

void try_pairs(const Classes& classes, const Forecast& forecast, const Link& link, const Pairing& pairing,
               std::int64_t tried, std::int64_t most) {
  const LightList& list = classes.list(pairing.own);
  const std::int64_t lightest = classes.list(pairing.partner).lightest;
  const std::int64_t first = std::max(lightest - pairing.lead, (tried - pairing.level(0, pairing.lead)) / 4);
  const std::size_t end = list.leaders_up_to(pairing.last_own(lightest, most));
  const double room = paired_share * static_cast<double>(classes.search.budget.memory()) / pairable_bytes;
  const auto step = static_cast<std::size_t>(std::clamp(room, 1e3, 5e5));
  for (std::size_t begin = list.leaders_up_to(first - 1); begin < end; begin += step) {
    std::vector<ClassValue> leaders = list.leaders_at(begin, std::min(begin + step, end));
    Forecast::Work work;
    for (auto run = leaders.begin(); run != leaders.end();) {
      const auto next = std::ranges::upper_bound(leaders, run->weight, {}, &ClassValue::weight);
      forecast.add_work(work, pairing, run->weight, static_cast<double>(next - run), tried, most,
                        classes.search.ceiling());
      run = next;
    }
    const Pairs pairs(classes, link, pairing, tried, most, std::move(leaders));
    if (pairs.empty()) continue;
    pairs.weigh_unbounded(work.unbounded);
    for (std::size_t which = 0; which < 2; which++) pairs.look_up(which, work.bounded / 2);
  }
}

}  // namespace minflip::detail
