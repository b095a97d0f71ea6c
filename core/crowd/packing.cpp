#include "core/crowd/packing.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "core/geometry/point_hash.hpp"
#include "core/scenario/random.hpp"

namespace throng::detail {
namespace {

struct Push {
    Point shift = Point::Zero();
    double overlap = 0;
    bool cornered = false;  ///< overlaps someone who will not give way
};

/// Tells early that a large crowd will not fit: nearly everyone still overlaps, and doubling the rounds no
/// longer removes a fifth of the overlap. The densest crowds that do fit lose more than a quarter.
class JamDetector {
public:
    /// Takes each round in turn.
    bool isJammed(const std::vector<Push>& pushes, double totalOverlap) {
        constexpr unsigned kFirstVerdict = 64;
        constexpr std::ptrdiff_t kFewest = 1000;  // among fewer, chance makes the total leap
        if (!std::has_single_bit(++rounds_)) return false;
        const double before = std::exchange(atHalfTheRounds_, totalOverlap);
        if (rounds_ < kFirstVerdict || totalOverlap <= 0.8 * before) return false;
        const auto overlapping =
            std::ranges::count_if(pushes, [](const Push& push) { return push.overlap > 0; });
        return overlapping >= kFewest && 10 * overlapping >= 9 * std::ssize(pushes);
    }

private:
    unsigned rounds_ = 0;
    double atHalfTheRounds_ = 0;
};

class Packing {
public:
    Packing(std::vector<Person>& people, const std::vector<std::optional<Locator>>& grounds)
        : people_(people),
          grounds_(grounds),
          reach_(2 * std::ranges::max(people, {}, &Person::radius).radius),
          pushes_(people.size()) {}

    /// Whether all overlaps were removed. Gives up when they stop shrinking.
    bool relax(bool earlierYield) {
        constexpr int kPatience = 200;
        // A jam round people who stay put may loosen once they yield, so only the last attempt ends at one.
        const bool lastAttempt = earlierYield || grounds_.size() == 1;
        JamDetector detector;
        double best = std::numeric_limits<double>::infinity();
        for (int fruitless = 0; fruitless < kPatience; ++fruitless) {
            computePushes(earlierYield);
            double total = 0;
            for (const Push& push : pushes_) total += push.overlap;
            if (total == 0) return true;
            if (lastAttempt && detector.isJammed(pushes_, total)) return false;
            if (total < 0.9 * best) {
                best = total;
                fruitless = 0;
            }
            applyPushes();
        }
        return false;
    }

    /// Of the last crowd that has any overlap.
    [[nodiscard]] std::size_t mostSqueezed() const {
        std::size_t worst = 0;
        for (std::size_t i = 0; i < pushes_.size(); ++i) {
            const bool later = people_[i].crowd > people_[worst].crowd;
            if (pushes_[i].overlap > (later ? 0 : pushes_[worst].overlap)) worst = i;
        }
        return worst;
    }

    [[nodiscard]] std::uint64_t rounds() const { return round_; }

private:
    void computePushes(bool earlierYield) {
        PointHash hash(reach_, people_.size());
        for (const Person& person : people_) hash.add(person.start);
        tbb::parallel_for(std::size_t{0}, people_.size(), [&](std::size_t i) {
            pushes_[i] = {};
            if (grounds_[people_[i].crowd]) {
                hash.forEachNear(people_[i].start, [&](std::size_t j) { addPush(i, j, earlierYield); });
            }
        });
    }

    void addPush(std::size_t i, std::size_t j, bool earlierYield) {
        // Aiming past contact lets overlaps end in a finite number of rounds.
        constexpr double kOvershoot = 0.002;
        const Person& person = people_[i];
        const Person& other = people_[j];
        const Point away = person.start - other.start;
        const double overlap = person.radius + other.radius - away.norm();
        if (i == j || overlap <= 0) return;
        if (!earlierYield && other.crowd > person.crowd && grounds_[other.crowd]) return;
        const Point direction = away.isZero(1e-9) ? Random(i).with(round_).direction() : away.normalized();
        pushes_[i].shift += (0.6 * overlap + kOvershoot) * direction;
        pushes_[i].overlap += overlap;
        pushes_[i].cornered |= !grounds_[other.crowd] || (!earlierYield && other.crowd < person.crowd);
    }

    void applyPushes() {
        ++round_;
        for (std::size_t i = 0; i < people_.size(); ++i) {
            const auto& ground = grounds_[people_[i].crowd];
            if (!ground || pushes_[i].overlap == 0) continue;
            // The shake frees those who are pushed equally from both sides, as in a row along a wall.
            // Someone caught between people who stay put now and then hops out.
            const bool hop = pushes_[i].cornered && round_ % 16 == 0;
            const double size = hop ? 2 * reach_ : 0.3 * std::min(pushes_[i].overlap, 0.2);
            const Point shake = size * Random(i).with(round_).inDisc();
            people_[i].start = ground->nearest(people_[i].start + pushes_[i].shift + shake);
        }
    }

    std::vector<Person>& people_;
    const std::vector<std::optional<Locator>>& grounds_;
    double reach_;
    std::vector<Push> pushes_;
    std::uint64_t round_ = 0;
};

}  // namespace

std::optional<Jam> separate(std::vector<Person>& people, const std::vector<std::optional<Locator>>& grounds) {
    Packing packing(people, grounds);
    if (packing.relax(false) || (grounds.size() > 1 && packing.relax(true))) return {};
    return Jam{packing.mostSqueezed(), packing.rounds()};
}

}  // namespace throng::detail
