#include "ui/scene/stage.hpp"

#include <vtkCamera.h>
#include <vtkLight.h>
#include <vtkProperty.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/geometry/planar.hpp"

namespace throng::scene {
namespace {

Corner feetOf(const detail::Moment& moment, std::size_t i) {
    return {moment.positions[i], {moment.elevations.empty() ? 0 : moment.elevations[i]}};
}

/// A line through places on surfaces, where those are shown in full. A ride in a lift keeps the height before
/// it.
void addTrace(const Stage& stage, const std::vector<Point>& places,
              const std::vector<std::uint32_t>& surfaces, render::Colour colour, Solid& traces) {
    constexpr double kOverSteps = 0.25;
    std::vector<Corner> line;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const BuildingModel::Surface& surface =
            stage.scene().model->surfaces[surfaces.empty() ? 0 : surfaces[i]];
        if (surface.storey && stage.opacities()[*surface.storey] == 1 &&
            !stage.isCutAway(surface.elevationAt(places[i]))) {
            line.push_back(
                {places[i], {surface.elevationAt(places[i]) + (surface.flight ? kOverSteps : 0), 0.08}});
        } else {
            traces.addLine(std::exchange(line, {}), colour);
        }
    }
    traces.addLine(line, colour);
}

void addTrail(const Stage& stage, const detail::Moment& moment, std::size_t i, render::Colour colour,
              Solid& traces) {
    std::vector<Point> places{moment.positions[i]};
    std::vector<std::uint32_t> surfaces;
    if (!moment.surfaces.empty()) surfaces.push_back(moment.surfaces[i]);
    for (const auto& earlier : moment.earlier) places.push_back(earlier[i]);
    for (const auto& earlier : moment.earlierSurfaces) surfaces.push_back(earlier[i]);
    addTrace(stage, places, surfaces, colour, traces);
}

}  // namespace

Stage::Stage() {
    renderer_->SetLayer(kStageLayer);
    renderer_->UseOITOff();  // which costs several passes, and does without smooth edges
    const vtkNew<vtkLight> light;
    light->SetLightTypeToCameraLight();
    light->SetPosition(-0.6, 0.8, 1);
    renderer_->AddLight(light);
    for (vtkActor* actor : {traces_.Get(), smoke_.Get()}) {
        actor->GetProperty()->LightingOff();
        renderer_->AddActor(actor);
    }
}

void Stage::arrange(const Scene& scene, const Box& frame, const Point& size, const Paper& paper) {
    const Scene before = std::exchange(scene_, scene);
    const Placement placedBefore = std::exchange(
        placement_, {scene.model->origin, scene.perspective.heightFactor.value_or(scene.model->heightFactor),
                     scene.perspective.wallHeight});
    const render::Figure& figure = scene.figure;
    if (scene.key) {
        key_ = *scene.key;
    } else if (figure.record != before.figure.record ||
               figure.spec.colouring != before.figure.spec.colouring ||
               !figure.moment != !before.figure.moment) {
        key_ = figure.moment ? keyOf(*figure.record, figure.spec.colouring) : render::CrowdKey();
    }
    renderer_->SetViewport(frame.min().x() / size.x(), frame.min().y() / size.y(), frame.max().x() / size.x(),
                           frame.max().y() / size.y());
    arrangeStoreys(before, placedBefore, paper);
    arrangeLens(frame);
    arrangePeople(paper);
    arrangeSmoke();
}

void Stage::arrangeStoreys(const Scene& before, const Placement& placedBefore, const Paper& paper) {
    const BuildingModel& model = *scene_.model;
    const Perspective& perspective = scene_.perspective;
    const bool moved = scene_.model != before.model || placement_ != placedBefore;
    const bool recoloured = std::exchange(floorColour_, paper.palette.floor) != paper.palette.floor;
    while (storeys_.size() > model.storeys.size()) storeys_.pop_back();
    while (storeys_.size() < model.storeys.size()) storeys_.emplace_back(*renderer_);
    const auto chosen = perspective.follows ? chosenIndex() : std::nullopt;
    const auto followed = chosen ? storeyOfPerson(*chosen) : std::nullopt;
    // Who is followed down a stair is soon under the floor that they have left.
    constexpr double kHeadroom = 2.3;
    const auto feet = followed ? chosenPlace() : std::nullopt;
    ceiling_ = feet ? std::optional(placement_.of(*feet).z() + kHeadroom) : std::nullopt;
    opacities_.clear();
    for (std::size_t i = 0; i < storeys_.size(); ++i) {
        const BuildingModel::Storey& storey = model.storeys[i];
        if (moved) storeys_[i].place(storey, placement_);
        if (moved || recoloured || scene_.layers != before.layers)
            storeys_[i].cover(storey, scene_.layers->at(i), placement_, paper.palette);
        double opacity = perspective.faded.contains(storey.plan->level) ? kFaint : 1;
        if (perspective.hidden.contains(storey.plan->level) || i > followed.value_or(i)) opacity = 0;
        opacities_.push_back(followed == i ? 1 : opacity);
        storeys_[i].cutAt(ceiling_);
        storeys_[i].setLook(opacities_.back(), paper.scale);
    }
}

void Stage::arrangeLens(const Box& frame) {
    constexpr double kAroundFollowed = 16;  // metres
    const Perspective& perspective = scene_.perspective;
    std::vector<Eigen::Vector3d> hull;
    for (std::size_t i = 0; i < opacities_.size(); ++i) {
        if (opacities_[i] == 0) continue;
        for (const Corner& corner : scene_.model->storeys[i].hull) hull.push_back(placement_.of(corner));
    }
    for (std::size_t i = 0; scene_.companion && i < scene_.companion->storeys.size(); ++i) {
        const BuildingModel::Storey& storey = scene_.companion->storeys[i];
        if (perspective.hidden.contains(storey.plan->level)) continue;
        for (const Corner& corner : storey.hull) hull.push_back(placement_.of(corner));
    }
    lens_ = Lens(perspective, hull, frame);
    if (const auto& target = perspective.target)
        lens_.aimAt(placement_.of({target->head<2>(), {target->z()}}));
    if (const auto followed = chosenPlace(); followed && perspective.follows) {
        lens_.aimAt(placement_.of(*followed) + Eigen::Vector3d::UnitZ());
        lens_.closeIn(kAroundFollowed / perspective.zoom);
    }
    lens_.apply(*renderer_->GetActiveCamera());
}

void Stage::arrangePeople(const Paper& paper) {
    const render::Figure& figure = scene_.figure;
    const BuildingModel& model = *scene_.model;
    const detail::Moment nobody;
    const detail::Moment& moment = figure.moment ? *figure.moment : nobody;
    const RunRecord& record = *figure.record;
    const std::vector<render::Colour> colours =
        coloursAt(moment, record, figure.spec.colouring, key_.scale.value_or(render::ColourScale()));
    std::vector<Figurine> faint;
    std::map<std::uint32_t, double> cars;
    Solid traces;
    people_.clear();
    for (std::size_t i = 0; i < moment.ids.size(); ++i) {
        const auto storey = storeyOfPerson(i);
        if (!storey || opacities_[*storey] == 0 || isCutAway(feetOf(moment, i).height.elevation)) continue;
        const Person& person = record.people[moment.ids[i]];
        const bool rolls =
            key_.wheelchairs && record.scenario.crowds[person.crowd].mobility == Mobility::Wheelchair;
        (opacities_[*storey] == 1 ? people_ : faint)
            .push_back({moment.ids[i], placement_.of(feetOf(moment, i)), person.radius,
                        figure.chosen == moment.ids[i] ? render::kAccent : colours[i], rolls});
        if (!moment.earlier.empty()) addTrail(*this, moment, i, colours[i], traces);
        if (!moment.surfaces.empty() && !model.surfaces[moment.surfaces[i]].car.empty())
            cars[moment.surfaces[i]] = moment.elevations[i];
    }
    for (const auto& [surface, elevation] : cars)
        traces.addFlat({{model.surfaces[surface].car}}, {elevation}, render::kLiftBlue);
    if (figure.moment && figure.chosen)
        addTrace(*this, figure.path, figure.pathSurfaces, render::kAccent, traces);
    setSolid(*traces_, traces.placed(placement_));
    traces_->GetProperty()->SetLineWidth(static_cast<float>(std::max(1.0, 3 * paper.scale)));
    crowd_.show(people_, lens_.scale() * paper.scale);
    faintCrowd_.show(faint, lens_.scale() * paper.scale);
}

/// It lies on the floor, where it hides nobody.
void Stage::arrangeSmoke() {
    constexpr double kOverSteps = 0.22;
    constexpr double kHatchPitch = 1;  // metres
    const auto& veil = scene_.figure.smoke;
    smoke_->SetVisibility(veil ? 1 : 0);
    if (!veil) return;
    // Empty where it is not shown.
    const auto laid = [&](const render::SmokeVeil::Patch& patch, const render::Polyline& points) {
        const BuildingModel::Surface& surface = scene_.model->surfaces.at(patch.surface);
        std::vector<Corner> corners;
        if (!surface.storey || opacities_[*surface.storey] < 1 ||
            isCutAway(surface.elevationAt(patch.box.center())))
            return corners;
        for (const Point& point : points)
            corners.push_back(
                {point, {surface.elevationAt(point) + (surface.flight ? kOverSteps : 0), 0.04}});
        return corners;
    };
    Solid smoke;
    for (const render::SmokeVeil::Patch& patch : veil->patches) {
        if (const auto corners = laid(patch, rectangle(patch.box).front().outline); !corners.empty())
            smoke.addFace(corners, render::veilColour(patch.shade));
    }
    for (const render::SmokeVeil::Patch& patch : veil->unknown) {
        for (const render::Polyline& line : render::hatchOf(patch.box, kHatchPitch))
            smoke.addLine(laid(patch, line), render::kSmokeBrown);
    }
    setSolid(*smoke_, smoke.placed(placement_));
}

std::optional<std::size_t> Stage::storeyOfPerson(std::size_t index) const {
    const detail::Moment& moment = *scene_.figure.moment;
    return moment.surfaces.empty() ? 0
                                   : scene_.model->storeyOf(moment.surfaces[index], moment.elevations[index]);
}

std::optional<std::size_t> Stage::chosenIndex() const {
    const render::Figure& figure = scene_.figure;
    if (!figure.moment || !figure.chosen) return {};
    const std::vector<std::uint32_t>& ids = figure.moment->ids;
    const auto found = std::ranges::lower_bound(ids, *figure.chosen);
    if (found == ids.end() || *found != *figure.chosen) return {};
    return found - ids.begin();
}

std::optional<Corner> Stage::chosenPlace() const {
    const auto index = chosenIndex();
    return index && storeyOfPerson(*index) ? std::optional(feetOf(*scene_.figure.moment, *index))
                                           : std::nullopt;
}

bool Stage::isHidden(const Corner& corner) const {
    const Eigen::Vector3d place = placement_.of(corner);
    const Eigen::Vector3d sight = lens_.eye() - place;
    if (place.z() > ceiling_.value_or(HUGE_VAL) + kBodyHeight) return true;
    for (std::size_t i = 0; i < opacities_.size(); ++i) {
        const render::PlanDrawing& plan = *scene_.model->storeys[i].plan;
        const double floor = placement_.heightFactor * plan.elevation;
        const double share = (floor - place.z()) / sight.z();
        if (opacities_[i] == 1 && share > 0 && share < 1 && floor < ceiling_.value_or(HUGE_VAL) &&
            detail::encloses(plan.shell, placement_.origin + (place + share * sight).head<2>()))
            return true;
    }
    return false;
}

std::optional<std::uint32_t> Stage::personAt(const Point& point) const {
    double reach = std::max(20.0, kBodyHeight / 2 * lens_.scale());
    std::optional<std::uint32_t> nearest;
    for (const Figurine& person : people_) {
        const auto chest = lens_.toCanvas(person.feet + Eigen::Vector3d::UnitZ());
        if (!chest || (*chest - point).norm() >= reach ||
            isHidden({placement_.origin + person.feet.head<2>(), {0, person.feet.z() + kBodyHeight}}))
            continue;
        reach = (*chest - point).norm();
        nearest = person.id;
    }
    return nearest;
}

}  // namespace throng::scene
