<LandXML><Units><Metric linearUnit="meter"/></Units><Surfaces><Surface name="kerb"><Definition>
<Pnts><P id="1">0 0 0</P><P id="2">0 4 0</P><P id="3">4 4 0</P><P id="4">4 0 0</P>
<P id="5">0 4 0.25</P><P id="6">0 8 0.25</P><P id="7">4 8 0.25</P><P id="8">4 4 0.25</P></Pnts>
<Faces><F>1 2 3</F><F>1 3 4</F><F>2 5 8</F><F>2 8 3</F><F>5 6 7</F><F>5 7 8</F></Faces>
</Definition></Surface></Surfaces></LandXML>
