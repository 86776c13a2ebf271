#include "ui/charts/figure_scene.hpp"

#include "ui/charts/fonts.hpp"

namespace descent {

void FigureScene::show(Figure figure, const Sheet& sheet, const PlotStyle& style) {
    figure_ = std::move(figure);
    layout_ = lay_out(figure_, sheet, measureIn(style.serif));
    style_ = style;
    style_.fontPixels = layout_.sheet.em;
    style_.lineWidth = layout_.sheet.line_width;
    setSceneRect(0, 0, sheet.width, sheet.height);
    charts_.resize(figure_.panels.size());
    shapes_.clear();
    for (std::size_t k = 0; k < figure_.panels.size(); ++k) {
        shapes_.push_back(layout_.frames[k].collapsed ? std::vector<Shape>{} : shapes_of(figure_.panels[k]));
        if (!charts_[k]) charts_[k] = std::make_unique<SeriesChart>(*this);
        charts_[k]->show(shapes_[k], toQt(area(k)), style_);
    }
    update();
}

void FigureScene::drawBackground(QPainter* painter, const QRectF& /*exposed*/) {
    painter->save();
    if (!style_.transparent) painter->fillRect(sceneRect(), style_.background());
    QtCanvas canvas(*painter, style_);
    const PagePainter page(canvas, layout_.sheet, style_.dark);
    for (std::size_t k = 0; k < figure_.panels.size(); ++k) page.paint_frame(figure_.panels[k], layout_.frames[k]);
    painter->restore();
}

void FigureScene::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    QtCanvas canvas(*painter, style_);
    const PagePainter page(canvas, layout_.sheet, style_.dark);
    for (std::size_t k = 0; k < shapes_.size(); ++k) {
        for (const Shape& shape : shapes_[k]) {
            const bool inChart =
                shape.kind == Shape::Kind::area || (shape.kind == Shape::Kind::line && !shape.hairline);
            if (!inChart) page.paint_shape(shape, &area(k));
        }
    }
    page.paint_top(layout_);
}

}  // namespace descent
