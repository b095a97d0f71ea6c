#include "ui/jobs/scene_job.hpp"

#include <utility>

#include "ui/render/storey_figures.hpp"

namespace throng::gui {

SceneJob::SceneJob() {
    for (const Worker* worker : {&builder_, &coverer_}) {
        connect(worker, &Worker::failed, this, [this](const QString& why) {
            problem_ = why;
            Q_EMIT changed();
        });
    }
    connect(&builder_, &Worker::busyChanged, this, &SceneJob::changed);
}

void SceneJob::show(const render::Figure& figure, const std::shared_ptr<const void>& building) {
    const render::Figure before = std::exchange(wanted_, figure);
    if (wanted_.faded) wanted_.field.reset();
    if (std::exchange(building_, building) != building) build();
    if (!model_) return;
    if (wanted_.field != before.field || wanted_.hasArrows() != before.hasArrows()) cover();
    if (scene_.model != model_) return;
    // The legend stays with the field that is on the floors.
    const render::Figure shown = std::exchange(scene_.figure, wanted_);
    scene_.figure.field = shown.field;
    scene_.figure.panels = shown.panels;
}

void SceneJob::build() {
    model_.reset();
    problem_.clear();
    coverer_.cancel();
    builder_.start([this, record = wanted_.record](const Worker::Context& context) {
        const auto model = std::make_shared<const scene::BuildingModel>(
            scene::modelOf(render::figureOf(record), context.stop));
        context.post([this, model] {
            model_ = model;
            cover();
        });
    });
}

void SceneJob::cover() {
    coverer_.queue([this, model = model_, figure = wanted_](const Worker::Context& context) {
        const auto layers = std::make_shared<const std::vector<scene::FloorLayer>>(layersOf(*model, figure));
        context.post([=, this] {
            scene_ = {.figure = wanted_, .model = model, .layers = layers};
            scene_.figure.field = figure.field;
            for (const auto& storey : model->storeys) scene_.figure.panels.push_back({storey.plan});
            Q_EMIT changed();
        });
    });
}

}  // namespace throng::gui
