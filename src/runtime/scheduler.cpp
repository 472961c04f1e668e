#include "runtime/scheduler.hpp"

#include <cassert>

#include "runtime/tuning.hpp"

namespace minflip::detail {

void Scheduler::add(const Batch& batch) {
  const std::lock_guard lock(mutex_);
  assert(added_below_ <= batch.begin && batch.begin <= batch.end && batch.end <= stage_.units);
  best_.lower_limit(batch.limit);
  if (batch.begin < batch.end) waiting_.push_back(batch);
  added_below_ = batch.end;
  more_.notify_all();
}

std::optional<Batch> Scheduler::take_locked(std::uint64_t most) {
  assert(most > 0);
  if (waiting_.empty()) return std::nullopt;
  Batch& front = waiting_.front();
  const Batch batch{front.begin, front.begin + std::min(most, front.end - front.begin), best_.limit()};
  front.begin = batch.end;
  if (front.begin == front.end) waiting_.pop_front();
  running_.insert(batch.begin);
  return batch;
}

std::optional<Batch> Scheduler::take(std::uint64_t most) {
  const std::lock_guard lock(mutex_);
  return take_locked(most);
}

void Scheduler::finish(const Batch& batch, const std::vector<Find>& finds) {
  const std::lock_guard lock(mutex_);
  for (const Find& find : finds) best_.add(find);
  running_.erase(batch.begin);
  if (running_.empty() && waiting_.empty()) finished_.notify_all();
}

std::uint64_t Scheduler::batch_units() const {
  return static_cast<std::uint64_t>(1 + tuning::batch_work / std::max(stage_.unit_work, 1.0));
}

void Scheduler::run_batch(const Batch& batch, const Worker& worker, BestFinds& own, const std::function<void()>& poll) {
  own.lower_limit(batch.limit);
  for (std::uint64_t unit = batch.begin; unit < batch.end; unit++) {
    Sink sink(own, unit, poll);
    worker(sink);
  }
  finish(batch, own.drain());
}

void Scheduler::work(const std::function<void()>& poll) {
  BestFinds own(stage_);
  threads_.rethrow();
  while (const std::optional<Batch> batch = take(batch_units())) {
    if (!own_worker_) own_worker_ = stage_.worker();
    run_batch(*batch, own_worker_, own, poll);
    threads_.rethrow();
    if (!backlog().done) poll();
  }
}

void Scheduler::work_until_halted() {
  const Worker worker = stage_.worker();
  BestFinds own(stage_);
  const std::function<void()> poll = [&] {
    if (halted_) throw Stopped{};
    // A long unit may give up once another's find has made it pointless.
    if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) own.lower_limit(best_.limit());
  };
  while (true) {
    std::unique_lock lock(mutex_);
    more_.wait(lock, [&] { return halted_ || !waiting_.empty(); });
    if (halted_) return;
    const Batch batch = *take_locked(batch_units());
    lock.unlock();
    run_batch(batch, worker, own, poll);
  }
}

unsigned Scheduler::room_for_threads(const Budget& budget) const {
  const double room = static_cast<double>(budget.memory()) / 2 / std::max(stage_.worker_bytes, 1.0);
  const double wanted = std::min({static_cast<double>(budget.threads()), static_cast<double>(stage_.units), room});
  return static_cast<unsigned>(std::max(wanted, 1.0));
}

unsigned Scheduler::start_threads(const Budget& budget) {
  const unsigned started = threads_.start(room_for_threads(budget), [this](unsigned) { work_until_halted(); });
  if (started == 0) throw Stopped{Stop::memory};
  return started;
}

unsigned Scheduler::start_helpers(const Budget& budget) {
  return 1 + threads_.start(room_for_threads(budget) - 1, [this](unsigned) { work_until_halted(); });
}

void Scheduler::wait(double seconds) {
  std::unique_lock lock(mutex_);
  if (!(running_.empty() && waiting_.empty())) finished_.wait_for(lock, std::chrono::duration<double>(seconds));
  threads_.rethrow();
}

void Scheduler::halt() {
  {
    const std::lock_guard lock(mutex_);
    halted_ = true;
    more_.notify_all();
  }
  threads_.join();
}

Scheduler::Backlog Scheduler::backlog() {
  const std::lock_guard lock(mutex_);
  Backlog backlog{waiting_.empty() ? added_below_ : waiting_.front().begin, 0, running_.empty() && waiting_.empty()};
  if (!running_.empty()) backlog.finished_below = *running_.begin();
  for (const Batch& batch : waiting_) backlog.waiting += batch.end - batch.begin;
  return backlog;
}

std::vector<Find> Scheduler::finds() {
  const std::lock_guard lock(mutex_);
  return best_.finds();
}

std::vector<Find> Scheduler::drain(bool in_order) {
  const std::lock_guard lock(mutex_);
  if (in_order) best_.finds();
  return best_.drain();
}

}  // namespace minflip::detail
