#include "core/simulation/steered_people.hpp"

#include <algorithm>
#include <format>

namespace throng::detail {

void SteeredPeople::setWish(std::uint32_t id, const std::optional<Point>& velocity) {
    if (!velocity && helms_.empty()) return;
    helms_.resize(run_.record.people.size());
    helms_[id].wish = velocity;
}

void SteeredPeople::obey() {
    constexpr double kLeastWish = 1e-3;  // m/s; the models divide by it
    if (helms_.empty()) return;
    for (const Own& own : own_) run_.bodies[own.index].heading = own.heading;
    endStep();
    Crowd& crowd = run_.crowd;
    for (int i = 0; i < crowd.size; ++i) {
        Helm& helm = helms_[crowd.id[i]];
        if (!helm.wish) continue;
        const Course::Stage stage = crowd.course(i).stage;
        if (stage != Course::Stage::Walking && stage != Course::Stage::Lost) continue;
        Body& body = run_.bodies[i];
        own_.push_back({i, body.heading, crowd.freeSpeed[i]});
        const double speed = helm.wish->stableNorm();
        body.heading = speed < kLeastWish ? Vec::Zero() : Vec((*helm.wish / speed).cast<float>());
        const double most = std::min<double>(crowd.freeSpeed[i], paces_.freeSpeedOf(i));
        crowd.freeSpeed[i] = static_cast<float>(std::max(std::min(speed, most), kLeastWish));
        helm.wasUsed = true;
    }
}

void SteeredPeople::endStep() {
    for (const Own& own : own_) run_.crowd.freeSpeed[own.index] = own.freeSpeed;
    own_.clear();
}

Vec SteeredPeople::ownHeadingOf(int i) const {
    const auto own = std::ranges::lower_bound(own_, i, {}, &Own::index);
    return own != own_.end() && own->index == i ? own->heading : run_.bodies[i].heading;
}

std::optional<std::string> SteeredPeople::warning() const {
    const auto count = std::ranges::count_if(helms_, &Helm::wasUsed);
    if (count == 0) return {};
    return std::format("a program steered {} of the people, so the seed alone does not repeat this run",
                       count);
}

}  // namespace throng::detail
