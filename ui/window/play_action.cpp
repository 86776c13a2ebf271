#include "ui/window/play_action.hpp"

#include "ui/controls/icons.hpp"
#include "ui/text.hpp"

namespace descent {

PlayAction::PlayAction(QObject* parent, Document& document, Computation& computation, StudyPlot& plot,
                       Inspector& inspector)
    : QAction(lineIcon("play"), tr("P&lay"), parent), document_(document), computation_(computation), plot_(plot) {
    setObjectName("play");
    setCheckable(true);
    setShortcut(QKeySequence("Ctrl+L"));
    setToolTip(tr("Moves the cursor along the sweep (Ctrl+L)"));
    QToolButton* button = actionButton("inspector.play", this);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    // Leaves room for "Stop", which is wider than "Play", so that the button does not move when it is clicked.
    button->setMinimumWidth(button->sizeHint().width() + button->fontMetrics().horizontalAdvance('n'));

    const auto setSpeed = [this, &inspector](const std::string& key) {
        const double speed = qt(key).toDouble();
        timer_.setInterval(qRound(280 / speed));
        inspector.setSpeed(speed);
    };
    auto* speeds = new ChoiceBox({{"0.25", "¼×"}, {"0.5", "½×"}, {"1", "1×"}, {"2", "2×"}, {"4", "4×"}}, setSpeed);
    describe(speeds, "play.speed", tr("Speed"), tr("The speed of Play, and of the replay of training."));
    speeds->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    speeds->setMinimumContentsLength(0);
    speeds->showKey("1");
    setSpeed("1");
    // The speed shows only where something can move. It stands to the left, so that no button shifts when it appears.
    inspector.addControl(speeds);
    inspector.addControl(button);
    const auto offerSpeed = [this, speeds, &inspector] { speeds->setVisible(isChecked() || inspector.replays()); };
    connect(this, &QAction::toggled, speeds, offerSpeed);
    connect(&inspector, &Inspector::shown, speeds, offerSpeed);
    offerSpeed();

    connect(this, &QAction::toggled, this, &PlayAction::play);
    connect(&timer_, &QTimer::timeout, this, [this, &inspector] {
        if (computation_.current() && !inspector.busy() && !plot_.step(1, Document::Step::gesture)) setChecked(false);
    });
}

void PlayAction::play(bool on) {
    setText(on ? tr("&Stop") : tr("P&lay"));
    setIcon(lineIcon(on ? "stop" : "play"));
    document_.endGesture();
    if (!on) return timer_.stop();
    if (!plot_.step(1, Document::Step::gesture)) plot_.rewind();
    timer_.start();
}

}  // namespace descent
