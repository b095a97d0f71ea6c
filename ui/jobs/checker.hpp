#pragma once

#include <QTimer>

#include "core/simulation/world.hpp"
#include "ui/document/document.hpp"
#include "ui/jobs/worker.hpp"
#include "ui/render/figure.hpp"

namespace throng::gui {

/// Follows the document: draws its plan, places its people, and finds what is wrong with it.
class Checker : public QObject {
    Q_OBJECT

public:
    struct Findings {
        Snapshot scenario;
        std::vector<Problem> errors;
        std::vector<Problem> warnings;

        // Only if it can run.
        std::optional<World> world;
        std::shared_ptr<const RunRecord> record;
        std::shared_ptr<const detail::Moment> starts;
    };

    explicit Checker(const Document& document);

    /// Of the level on show, without the polygons that are not valid. May be a moment behind the document.
    [[nodiscard]] const std::shared_ptr<const render::PlanDrawing>& plan() const { return plan_; }

    /// The items that `plan` leaves out.
    [[nodiscard]] const std::vector<Outline>& flawed() const { return flawed_; }

    /// Of a recent scenario, or empty while a slow check is under way.
    [[nodiscard]] const Findings& findings() const { return findings_; }
    [[nodiscard]] bool isCurrent() const;

signals:
    void drawn();
    void checked();

private:
    void redraw();
    void recheck();
    void show(Findings findings);

    const Document& document_;
    std::shared_ptr<const render::PlanDrawing> plan_ = std::make_shared<render::PlanDrawing>();
    std::vector<Outline> flawed_;
    Findings findings_;
    QTimer patience_;
    Worker drawer_;
    Worker checker_;
};

}  // namespace throng::gui
