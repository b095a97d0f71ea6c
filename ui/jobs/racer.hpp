#pragma once

#include "analysis/commute/race.hpp"
#include "ui/jobs/checker.hpp"
#include "ui/jobs/results.hpp"

namespace throng::gui {

/// Sets the learned commuter against the player of the run on show, in twin runs in the background.
class Racer : public QObject {
    Q_OBJECT

public:
    Racer(const Checker& checker, const Results& results);

    /// Turning it off stops the twin runs.
    void setEnabled(bool enabled);

    /// As far as it is known; null without a race.
    [[nodiscard]] const std::shared_ptr<const commute::Race>& race() const { return race_; }

    /// Who won, once the player is out or their run has ended, or why there is no race; else empty.
    [[nodiscard]] QString verdict() const;

signals:
    void changed();

private:
    void follow();
    void start(const std::shared_ptr<const RunRecord>& played);

    const Checker& checker_;
    const Results& results_;
    bool enabled_ = false;
    std::shared_ptr<const render::PlanDrawing> raced_;  ///< which all recordings of one run share
    std::shared_ptr<const commute::Race> race_;
    QString problem_;
    Worker worker_;
};

}  // namespace throng::gui
