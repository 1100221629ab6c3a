import {
  addMotionBlur,
  AfterimageContainer,
  GhostContainer,
} from 'zanzo/pixi';
import { app, hero, sparks } from './game.js';

addMotionBlur(app);
app.stage.addChild(
  new GhostContainer(hero, { count: 6 }),
  new AfterimageContainer({ children: [sparks] }),
);
