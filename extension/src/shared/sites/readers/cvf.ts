// https://openaccess.thecvf.com/content_CVPR_2019/html/You_Universal_Domain_Adaptation_CVPR_2019_paper.html
// https://openaccess.thecvf.com/CVPR2024?day=all

import type { Site } from "../site";

export const cvf: Site = {
  host: /^openaccess\.thecvf\.com$/,
  paper: { abstract: "#abstract" },
  lists: [{ title: "dt.ptitle a", partner: (row) => row.nextElementSibling, authors: "dd a" }],
};
