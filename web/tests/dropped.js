// An effect of each format, by file name. Each shows only green if it finds the image "grün.png".
import { readFileSync } from 'node:fs';

const fixture = (name) => readFileSync(new URL(`../../tests/file/import/fixtures/${name}`, import.meta.url), 'utf8');

export const DROPPED = {
  'a.mote.json': '{"version": 1, "layers": [{"emission": {"rate": 50}, "look": {"material": {"image": "grün.png"}}}]}',
  'cocos.plist': fixture('fountain.plist').replace('étincelle.png', 'grün.png')
    .replace(/<key>textureImageData<\/key>\s*<string>.*<\/string>/, ''),
  'starling.pex': fixture('flame.pex').replace(/<texture .*>/, '<texture name="grün.png"/>'),
  'libgdx.p': fixture('embers.p').replace(/^.*\.png$/gm, 'grün.png'),
  'pixi.json': fixture('spray.flat.json'), // which names no image
};
