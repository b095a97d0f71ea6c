#include "ui/render/live_layers.hpp"

#include <format>
#include <utility>

namespace throng::render {

FieldDrawing drawLiveField(std::shared_ptr<const Fields> fields, const PlanDrawing& plan,
                           const ViewSpec& spec) {
    constexpr double kDensest = 5;  // persons per m²; a little above the usual limit of congestion
    FieldSpec fixed = spec.field;
    fixed.high = fixed.high.value_or(std::max(0.0, fixed.low.value_or(0)) + kDensest);
    fixed.streamlines = false;
    FieldDrawing drawing = drawField(std::move(fields), plan, fixed);
    ColourScale& scale = drawing.scale;
    const std::string when = spec.liveWindow > 0 ? std::format("last {:g} s", spec.liveWindow) : "now";
    const bool isDensity = scale.classes.empty();
    scale.label = isDensity ? std::format("Density, {} (persons/m²)", when) : "Level of service, " + when;
    scale.valuesBelow = isDensity && scale.low > 0;
    scale.valuesAbove = isDensity;
    return drawing;
}

LiveLayers::LiveLayers(HistoryReader& history, std::shared_ptr<const Fields> means, ServiceScale scale)
    : history_(&history), means_(std::move(means)), scale_(scale) {}

bool LiveLayers::moveTo(double time, double window, const std::stop_token& stop) {
    const std::size_t frame = detail::frameAt(history_->record(), time);
    if (fields_ && window == window_ && frame == frame_) return true;
    fields_.reset();
    if (!density_ || window != window_)
        density_.emplace(*history_, means_->grid, means_->walkableFraction.values, window);
    window_ = window;
    frame_ = frame;
    if (!density_ || !density_->moveTo(time, stop)) return false;
    fields_ = std::make_shared<const Fields>(density_->laidOver(*means_, scale_));
    return true;
}

std::shared_ptr<const FieldDrawing> LiveLayers::drawnOn(const PlanDrawing& plan, const ViewSpec& spec) {
    FieldDrawing drawing = drawLiveField(fields_, plan, spec);
    if (spec.field.streamlines) {
        const auto [known, isNew] = streamlines_.try_emplace(plan.storey.level);
        if (isNew) known->second = drawField(means_, plan, spec.field, nullptr).streamlines;
        drawing.streamlines = known->second;
    }
    return std::make_shared<const FieldDrawing>(std::move(drawing));
}

bool LiveLayers::show(Figure& figure, double time, const std::stop_token& stop) {
    if (isLive(figure.spec.field.name)) {
        if (!moveTo(time, figure.spec.liveWindow, stop)) return false;
        for (Figure::Panel& panel : figure.panels) panel.field = drawnOn(*panel.plan, figure.spec);
        figure.field =
            figure.panels.empty() ? drawnOn(*figure.plan, figure.spec) : figure.panels.front().field;
    }
    figure.smoke.reset();
    if (const Scenario& scenario = history_->record().scenario; showsSmoke(figure.spec, scenario))
        figure.smoke =
            std::make_shared<const SmokeVeil>((veils_ ? *veils_ : veils_.emplace(scenario)).at(time));
    figure.queues.clear();
    if (!figure.spec.queues || history_->record().source) return true;
    if (!doors_) doors_ = detail::DoorLog::of(*history_, stop);
    if (doors_) figure.queues = doors_->queuesAt(time);
    return doors_.has_value();
}

}  // namespace throng::render
