#pragma once

#include <map>

#include "analysis/replay/sliding_density.hpp"
#include "ui/render/figure.hpp"
#include "ui/render/smoke_layers.hpp"

namespace throng::render {

/// Like drawField, for what LiveLayers::fields gives and a live field's name. Its colour scale is the same at
/// all times, and it leaves out the streamlines.
FieldDrawing drawLiveField(std::shared_ptr<const Fields> fields, const PlanDrawing& plan,
                           const ViewSpec& spec);

/// The parts of a figure that follow a replay's time: a live field, the smoke and the queues. Playing on is
/// cheap, and a jump gives the same values. For one thread at a time.
class LiveLayers {
public:
    /// `history` must outlive this. It may be shared, but a reader of its own need not seek back for each
    /// frame. `means` are the run's fields, which give a live field its cells, arrows and streamlines; queues
    /// alone need none.
    LiveLayers(HistoryReader& history, std::shared_ptr<const Fields> means, ServiceScale scale);

    /// Sets what the figure's `spec` asks for: a live field on its plan or on all its panels, the smoke, and
    /// the queues, which take a pass over the history the first time. False if `stop` cut it short. Throws
    /// InputError.
    bool show(Figure& figure, double time, const std::stop_token& stop = {});

    /// Those of the whole building that the last live field was drawn from.
    [[nodiscard]] const std::shared_ptr<const Fields>& fields() const { return fields_; }

private:
    bool moveTo(double time, double window, const std::stop_token& stop);
    std::shared_ptr<const FieldDrawing> drawnOn(const PlanDrawing& plan, const ViewSpec& spec);

    HistoryReader* history_;
    std::shared_ptr<const Fields> means_;
    ServiceScale scale_;
    std::optional<detail::SlidingDensity> density_;
    double window_ = 0;      ///< of `density_`
    std::size_t frame_ = 0;  ///< of `fields_`
    std::shared_ptr<const Fields> fields_;
    std::map<std::size_t, std::vector<Polyline>> streamlines_;  ///< by level
    std::optional<detail::DoorLog> doors_;
    std::optional<VeilMaker> veils_;
};

}  // namespace throng::render
